package dev.sitegate.gate;

import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** How long a clone sleeps: one rung higher each time, staying on the last, plus jitter. */
public record Deferral(List<Duration> rungs, Duration jitter) {
  /** The highest rung that is no longer than this, or the first. */
  int rungWithin(Duration wait) {
    return IntStream.range(0, rungs.size())
        .filter(rung -> rungs.get(rung).compareTo(wait) <= 0)
        .max()
        .orElse(0);
  }

  public Duration delay(int earlierDeferrals, RandomGenerator random) {
    Duration rung = rungs.get(Math.min(earlierDeferrals, rungs.size() - 1));
    return rung.plusMillis(random.nextLong(jitter.toMillis() + 1));
  }
}
