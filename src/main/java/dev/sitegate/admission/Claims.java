package dev.sitegate.admission;

/** A build's side of the gate. Any call may throw, and any call may be repeated. */
public interface Claims {
  /** For a policy that has no slots to lose. */
  Claims NONE =
      new Claims() {
        @Override
        public Standing confirm(Ticket ticket) {
          return Standing.HELD;
        }

        @Override
        public void release(Run ended) {}
      };

  enum Standing {
    /** The build may take its next step. */
    HELD,
    /** It has no slot, and its request is back on the queue. It must end. */
    YIELDED,
    /** The sweep took its slot. It must stop. */
    EVICTED,
    /** An operator cancelled its request. It must stop. */
    CANCELLED
  }

  /** To be called before each attempt at a step. */
  Standing confirm(Ticket ticket);

  /** To be called once the build has made its last tenant call. */
  void release(Run ended);
}
