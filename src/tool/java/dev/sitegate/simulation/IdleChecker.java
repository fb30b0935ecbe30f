package dev.sitegate.simulation;

import com.google.common.collect.Comparators;
import dev.sitegate.Durations;
import dev.sitegate.gate.GateSettings;
import dev.sitegate.gate.line.UnitBudget;
import dev.sitegate.message.CustomerId;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Checks that somebody starts while customers wait beside a free slot (G7). */
final class IdleChecker {
  private static final Duration TWO_SWEEPS = Duration.ofMinutes(2);

  private final Violations violations;
  private final InstantSource clock;
  private final Duration allowed;
  private final long startsADay;
  private final Deque<Instant> starts = new ArrayDeque<>();
  private Instant excusedUntil = VirtualTime.START;

  IdleChecker(Violations violations, InstantSource clock, GateSettings rules, boolean faults) {
    this.violations = violations;
    this.clock = clock;
    Integer share = rules.unitsPerMinute();
    // A crash can leave a claim behind, which keeps its slot until it counts as stuck.
    allowed =
        TWO_SWEEPS
            .plus(faults ? rules.stuckAfter() : Duration.ZERO)
            .plusSeconds(share == null ? 0 : 2 * 60L * World.PRICE / share);
    startsADay =
        share == null ? Long.MAX_VALUE : (long) share * UnitBudget.MINUTES_A_DAY / World.PRICE;
  }

  void started() {
    starts.add(clock.instant());
    excuseUntil(clock.instant());
  }

  /** Nobody is expected to start before then. */
  void excuseUntil(Instant end) {
    excusedUntil = Comparators.max(excusedUntil, end);
  }

  /** To be called each minute, with whoever could take a free slot. */
  void check(Optional<CustomerId> next) {
    Instant now = clock.instant();
    while (!starts.isEmpty() && starts.element().plus(UnitBudget.DAY).isBefore(now)) {
      starts.remove();
    }
    if (next.isEmpty() || starts.size() >= startsADay) {
      excuseUntil(now);
    } else if (now.isAfter(excusedUntil.plus(allowed))) {
      violations.add(
          Guarantee.G7,
          next.get()
              + " waited beside a free slot for "
              + Durations.format(Duration.between(excusedUntil, now)));
      excuseUntil(now);
    }
  }
}
