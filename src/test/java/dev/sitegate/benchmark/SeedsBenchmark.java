package dev.sitegate.benchmark;

import dev.sitegate.simulation.Results;
import dev.sitegate.simulation.Scenario;
import dev.sitegate.simulation.World;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Runs many seeds with faults and eight workers, and counts those that break a guarantee. */
public final class SeedsBenchmark {
  private SeedsBenchmark() {}

  /** Takes the number of seeds. */
  public static void main(String[] args) {
    int seeds = Integer.parseInt(args[0]);
    for (Scenario.Gating gating : List.of(Scenario.Gating.LINE, Scenario.Gating.LADDER)) {
      List<Results> outcomes =
          IntStream.rangeClosed(1, seeds)
              .parallel()
              .mapToObj(
                  seed ->
                      World.simulate(
                          new Scenario(
                              gating,
                              40,
                              2,
                              Duration.ofMinutes(3),
                              8,
                              Scenario.Arrivals.BURST,
                              true,
                              seed)))
              .toList();
      System.out.println("simulated, " + gating + ", " + seeds + " seeds:");
      report("lost a customer", outcomes, outcome -> outcome.lost() > 0);
      report("never drained", outcomes, outcome -> outcome.unfinished() > 0);
      report("made a second site", outcomes, outcome -> outcome.duplicateSites() > 0);
      report("passed the cap", outcomes, outcome -> outcome.peakActive() > 2);
    }
  }

  private static void report(String fault, List<Results> outcomes, Predicate<Results> broken) {
    List<Integer> seeds =
        IntStream.rangeClosed(1, outcomes.size())
            .filter(seed -> broken.test(outcomes.get(seed - 1)))
            .boxed()
            .toList();
    System.out.printf(
        "  %d %s %s%n",
        seeds.size(),
        fault,
        seeds.isEmpty() ? "" : "such as " + seeds.subList(0, Math.min(5, seeds.size())));
  }
}
