package dev.sitegate.admission;

import java.time.Instant;
import java.util.Optional;

/** A customer's latest run, and when an operator last cancelled the customer. */
public record Past(Optional<Run> lastRun, Optional<Instant> cancelledAt) {
  public static Past of(Optional<Run> lastRun) {
    return new Past(lastRun, Optional.empty());
  }

  /** A cancellation reaches the requests that were first seen before it. */
  public boolean cancels(Instant firstSeen) {
    return cancelledAt.filter(time -> !time.isBefore(firstSeen)).isPresent();
  }

  /** Whichever message restarts a build that waits for the tenant, it goes on where it stopped. */
  public Ticket resumedBy(Ticket ticket) {
    return lastRun
        .filter(run -> run.endedAs(Outcome.YIELDED))
        .flatMap(run -> run.progress().resumption())
        .map(ticket::with)
        .orElse(ticket);
  }
}
