package dev.sitegate.admission;

import java.time.Instant;

/** One run of a customer's orchestration, as the engine last recorded it. */
public record Run(
    Ticket ticket, State state, Instant createdAt, Instant updatedAt, Progress progress) {
  public enum State {
    /** Running, Pending or Suspended. */
    ACTIVE,
    COMPLETED,
    /** Failed or Terminated. */
    FAILED
  }

  public boolean isActive() {
    return state == State.ACTIVE;
  }

  boolean hasEnded(String token) {
    return !isActive() && ticket.token().equals(token);
  }
}
