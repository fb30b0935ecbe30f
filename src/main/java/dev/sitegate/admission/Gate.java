package dev.sitegate.admission;

import dev.sitegate.customer.CustomerId;
import java.util.Optional;

/** A policy for keeping builds within the cap. Any call may throw. */
public interface Gate {
  Past past(CustomerId id);

  /** Starts the build if there is room. */
  Decision enter(Ticket ticket, MessageKind kind);

  /** Empty if the gate does not know who waits. */
  default Optional<WaitingLine> line() {
    return Optional.empty();
  }
}
