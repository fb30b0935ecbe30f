package dev.sitegate.gate;

import java.time.Instant;
import java.util.Optional;

/** A customer's latest run, and when an operator last cancelled the customer. */
public record LastBuild(Optional<Run> lastRun, Optional<Instant> cancelledAt) {
  public static LastBuild of(Optional<Run> lastRun) {
    return new LastBuild(lastRun, Optional.empty());
  }

  /** A cancellation reaches the requests that were first seen before it. */
  public boolean cancels(Instant firstSeen) {
    return cancelledAt.filter(time -> !time.isBefore(firstSeen)).isPresent();
  }

  /** Whichever message restarts a build that waits for the tenant, it goes on where it stopped. */
  public BuildInput resumedBy(BuildInput input) {
    return lastRun
        .filter(run -> run.endedAs(Outcome.YIELDED))
        .flatMap(run -> run.progress().resumption())
        .map(input::with)
        .orElse(input);
  }
}
