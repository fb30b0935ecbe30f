package dev.sitegate.gate;

/** A policy for what a message means, and for keeping builds within the cap. Any call may throw. */
public interface Gate {
  /** Starts the message's build if it needs one and there is room. */
  Decision admit(BuildInput input, MessageKind kind);
}
