package dev.sitegate.admission.operations;

import dev.sitegate.admission.Rules;
import dev.sitegate.admission.line.LineState;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Estimates from recent build times. There are none before a build completes, or while paused. */
final class Forecast {
  private final Optional<Duration> buildTime;
  private final int cap;
  private final int active;
  private final Instant now;

  Forecast(LineState state, Rules rules, Instant now) {
    this.buildTime = state.history().meanBuildTime().filter(time -> !state.controls().paused());
    this.cap = state.cap(rules);
    this.active = state.slots().claims().size();
    this.now = now;
  }

  /** The slots end builds at an even pace, and so many must end before this position starts. */
  @Nullable Instant start(int position) {
    int ends = Math.max(0, active + position - cap);
    return buildTime.map(time -> now.plus(time.multipliedBy(ends).dividedBy(cap))).orElse(null);
  }

  @Nullable Instant finish(int waiting) {
    Instant lastStart = start(waiting);
    return lastStart == null || active + waiting == 0
        ? null
        : lastStart.plus(buildTime.orElseThrow());
  }
}
