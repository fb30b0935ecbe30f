package dev.sitegate.simulation;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Doubles;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Charges requests against a tenant's budgets, by the minute and by the day. */
final class Meter {
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofSeconds(315);

  private final InstantSource clock;
  private final List<Window> windows;
  private double takenByOthers;
  private long requests;
  private long throttled;

  Meter(TenantBudget budget, InstantSource clock) {
    this.clock = clock;
    this.windows =
        List.of(
            new Window(Duration.ofMinutes(1), budget.perMinute()),
            new Window(Duration.ofDays(1), budget.perDay()));
  }

  /** From now on, other traffic spends this share of each budget. */
  void share(double share) {
    takenByOthers = share;
  }

  /** The Retry-After, if the request is throttled. It is charged either way. */
  Optional<Duration> charge(double units) {
    Duration wait = Duration.ZERO;
    for (Window window : windows) {
      wait = Comparators.max(wait, window.charge(units));
    }
    requests++;
    if (wait.isZero()) {
      return Optional.empty();
    }
    throttled++;
    return Optional.of(Comparators.min(wait, LONGEST_RETRY_AFTER));
  }

  double throttledShare() {
    return (double) throttled / Math.max(1, requests);
  }

  private final class Window {
    private final Duration length;
    private final int limit;
    private Instant end = Instant.EPOCH;
    private double spent;

    Window(Duration length, int limit) {
      this.length = length;
      this.limit = limit;
    }

    Duration charge(double units) {
      Instant now = clock.instant();
      double allowed = limit * (1 - takenByOthers);
      if (!now.isBefore(end)) {
        // Throttled requests count: they use up to half of the window that follows theirs.
        spent =
            now.isBefore(end.plus(length))
                ? Doubles.constrainToRange(spent - allowed, 0, allowed / 2)
                : 0;
        end = now.plus(length);
      }
      spent += units;
      return spent > allowed ? Duration.between(now, end) : Duration.ZERO;
    }
  }
}
