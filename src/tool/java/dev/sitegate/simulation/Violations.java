package dev.sitegate.simulation;

import dev.sitegate.Event;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What the checkers have found. */
final class Violations {
  private final InstantSource clock;
  private final Map<Guarantee, Violation> found = new EnumMap<>(Guarantee.class);

  Violations(InstantSource clock) {
    this.clock = clock;
  }

  void add(Guarantee broken, String what) {
    add(broken, what, clock.instant());
  }

  void add(Guarantee broken, String what, Instant at) {
    found.merge(
        broken,
        new Violation(broken, 1, what + ", at " + Event.seconds(VirtualTime.START, at) + " s"),
        (earlier, latest) -> new Violation(broken, earlier.count() + 1, earlier.first()));
  }

  boolean include(Guarantee guarantee) {
    return found.containsKey(guarantee);
  }

  List<Violation> ofPromisesBy(Scenario.Gating gating) {
    return found.values().stream()
        .filter(violation -> violation.guarantee().isPromisedBy(gating))
        .toList();
  }
}
