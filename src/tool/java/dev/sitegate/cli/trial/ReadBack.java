package dev.sitegate.cli.trial;

import dev.sitegate.diagnostics.Observation;
import dev.sitegate.diagnostics.TrialReading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The trial's site as the app reads it, compared with the plan. */
final class ReadBack {
  final Map<String, Observation> checks = new LinkedHashMap<>();
  @Nullable String groupId;

  private final IntFunction<TrialReading> app;
  private final Map<String, Long> counts = new LinkedHashMap<>();
  private final List<Integer> countedSteps = new ArrayList<>();

  /** {@code app} reads a step by its number. Step 0 is about the run itself. */
  ReadBack(IntFunction<TrialReading> app) {
    this.app = app;
  }

  /** If this throws, what it had read is kept. */
  void read() {
    for (int step = 0, steps = 0; step <= steps; step++) {
      TrialReading reading = app.apply(step);
      steps = reading.steps();
      groupId = reading.groupId() == null ? groupId : reading.groupId();
      reading.checks().forEach((name, seen) -> checks.merge(name, seen, ReadBack::telling));
      counts.putAll(reading.counts());
      if (!reading.counts().isEmpty()) {
        countedSteps.add(step);
      }
    }
  }

  Observation matchesPlan() {
    return compare(counts, count -> count != 1, "all %d things in the plan are there, once each");
  }

  /** Counts again, for after a reapply. */
  Observation nothingDoubled() {
    Map<String, Long> again = new LinkedHashMap<>();
    countedSteps.forEach(step -> again.putAll(app.apply(step).counts()));
    return compare(again, count -> count > 1, "none of the %d things is there twice");
  }

  private static Observation compare(Map<String, Long> counts, LongPredicate wrong, String held) {
    List<String> faults =
        counts.entrySet().stream()
            .filter(thing -> wrong.test(thing.getValue()))
            .map(
                thing ->
                    thing.getKey()
                        + (thing.getValue() == 0
                            ? " is missing"
                            : " is there " + thing.getValue() + " times"))
            .toList();
    return faults.isEmpty()
        ? Observation.holds(held.formatted(counts.size()))
        : Observation.broken(String.join("; ", faults));
  }

  /** Several steps may rest on one assumption. A break outweighs the rest. */
  private static Observation telling(Observation earlier, Observation later) {
    return later.held() == null || Boolean.FALSE.equals(earlier.held()) ? earlier : later;
  }
}
