package dev.sitegate.admission;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import java.time.Instant;

/** One run of a customer's orchestration, as the engine last recorded it. */
public record Run(
    Ticket ticket, State state, Instant createdAt, Instant updatedAt, Progress progress) {
  public static final String EVICTED =
      "the build made no progress and lost its slot (SITEGATE_EVICT_AFTER). Send the customer's message again to resume it";

  public enum State {
    /** Running, Pending or Suspended. */
    ACTIVE,
    COMPLETED,
    /** It ended without a slot, having put its request back on the queue. */
    YIELDED,
    /** Failed, Terminated or evicted. */
    FAILED
  }

  public String token() {
    return ticket.token();
  }

  public boolean isActive() {
    return state == State.ACTIVE;
  }

  /** In the future while the build waits on a timer, as it does to honour Retry-After. */
  public Instant lastSignOfLife() {
    return Comparators.max(updatedAt, requireNonNullElse(progress.resumeAt(), updatedAt));
  }

  /** This run as it counts once it has been evicted. */
  public Run failedAt(Instant time) {
    return new Run(ticket, State.FAILED, createdAt, time, progress.stopped(EVICTED));
  }
}
