package dev.sitegate.benchmark;

import dev.sitegate.simulation.Results;
import dev.sitegate.simulation.Scenario;
import dev.sitegate.simulation.World;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Runs many seeds with faults and eight workers, and counts those that break a guarantee. */
public final class SeedsBenchmark {
  private static final Duration BUILD = Duration.ofMinutes(3);

  private SeedsBenchmark() {}

  /** Takes the number of seeds. */
  public static void main(String[] args) {
    int seeds = Integer.parseInt(args[0]);
    run(
        "line",
        seeds,
        seed ->
            new Scenario(
                Scenario.Gating.LINE,
                40,
                2,
                null,
                BUILD,
                8,
                Scenario.Arrivals.BURST,
                1000,
                0,
                true,
                seed));
    run(
        "ladder",
        seeds,
        seed ->
            new Scenario(
                Scenario.Gating.LADDER,
                40,
                2,
                null,
                BUILD,
                8,
                Scenario.Arrivals.BURST,
                1000,
                0,
                true,
                seed));
    // Other traffic leaves so little that the cap has to fall as well as rise.
    run(
        "line, adaptive",
        seeds,
        seed ->
            new Scenario(
                Scenario.Gating.LINE,
                60,
                2,
                100,
                BUILD,
                8,
                Scenario.Arrivals.BURST,
                1000,
                0.85,
                true,
                seed));
  }

  private static void run(String name, int seeds, Function<Integer, Scenario> scenario) {
    List<Results> results =
        IntStream.rangeClosed(1, seeds)
            .boxed()
            .parallel()
            .map(scenario)
            .map(World::simulate)
            .toList();
    System.out.println("simulated, " + name + ", " + seeds + " seeds:");
    report("lost a customer", results, result -> result.lost() > 0);
    report("never drained", results, result -> result.unfinished() > 0);
    report("made a second site", results, result -> result.duplicateSites() > 0);
    report("passed the cap in force", results, result -> result.startsOverCap() > 0);
  }

  private static void report(String fault, List<Results> results, Predicate<Results> broken) {
    List<Integer> seeds =
        IntStream.rangeClosed(1, results.size())
            .filter(seed -> broken.test(results.get(seed - 1)))
            .boxed()
            .toList();
    System.out.printf(
        "  %d %s %s%n",
        seeds.size(),
        fault,
        seeds.isEmpty() ? "" : "such as " + seeds.subList(0, Math.min(5, seeds.size())));
  }
}
