package dev.sitegate.admission;

import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** How long a clone sleeps: one rung higher each time, staying on the last, plus jitter. */
public record Deferral(List<Duration> rungs, Duration jitter) {
  public Duration delay(int earlierDeferrals, RandomGenerator random) {
    Duration rung = rungs.get(Math.min(earlierDeferrals, rungs.size() - 1));
    return rung.plusMillis(random.nextLong(jitter.toMillis() + 1));
  }
}
