package dev.sitegate.gate.line;

import dev.sitegate.gate.GateSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * How soon a build asks again for its new site. Each poll spends a unit, which matters only while
 * customers wait for the budget. Then the recent builds tell which polls can be left out.
 */
final class Polling {
  /** Less than all of it, so that builds can get quicker again when the tenant does. */
  private static final double OF_THE_QUICKEST_BUILD = 0.8;

  /** A build is then late by a twentieth, on average. */
  private static final int POLLS_PER_MEAN_BUILD = 10;

  /** Skipping the early polls delays no build, and may be all that ended the throttling. */
  private static final Duration SKIP_AFTER_THROTTLING = Duration.ofHours(1);

  /** Spacing out the later ones keeps slots longer, so it ends soon after the throttling does. */
  private static final Duration SPACE_AFTER_THROTTLING = Duration.ofMinutes(5);

  private Polling() {}

  /** Empty if the build should poll promptly. */
  static Optional<Duration> wait(
      boolean firstPoll, LineState state, Instant now, GateSettings rules) {
    Duration remembered = firstPoll ? SKIP_AFTER_THROTTLING : SPACE_AFTER_THROTTLING;
    boolean throttled = state.pace().throttledUntil().plus(remembered).isAfter(now);
    boolean paced = rules.unitsPerMinute() != null && state.free(rules) > 0;
    if (state.census().waiting() == 0 || !(throttled || paced)) {
      return Optional.empty();
    }
    History history = state.history();
    return firstPoll
        ? history
            .quickestBuildTime()
            .map(time -> Duration.ofMillis((long) (time.toMillis() * OF_THE_QUICKEST_BUILD)))
        : history.meanBuildTime().map(time -> time.dividedBy(POLLS_PER_MEAN_BUILD));
  }
}
