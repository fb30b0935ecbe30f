package dev.sitegate.benchmark;

import dev.sitegate.simulation.Results;
import dev.sitegate.simulation.Scenario;
import dev.sitegate.simulation.World;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Sets the adaptive cap against every fixed one, for 1,000 customers on the smallest tenant. */
public final class CapsBenchmark {
  private static final int CEILING = 100;

  private CapsBenchmark() {}

  /** Takes the seed. */
  public static void main(String[] args) {
    long seed = Long.parseLong(args[0]);
    for (double otherTraffic : List.of(0.0, 0.5)) {
      Map.Entry<Integer, Results> best =
          IntStream.rangeClosed(1, CEILING)
              .parallel()
              .mapToObj(cap -> Map.entry(cap, simulate(cap, null, otherTraffic, seed)))
              .min(Comparator.comparing(entry -> entry.getValue().makespanSeconds()))
              .orElseThrow();
      Results adaptive = simulate(2, CEILING, otherTraffic, seed);
      System.out.printf(
          "simulated, other traffic %.1f: best fixed cap %d %s; adaptive %s; ratio %.2f%n",
          otherTraffic,
          best.getKey(),
          describe(best.getValue()),
          describe(adaptive),
          adaptive.makespanSeconds() / best.getValue().makespanSeconds());
    }
  }

  private static Results simulate(int cap, Integer ceiling, double otherTraffic, long seed) {
    return World.simulate(
        new Scenario(
            Scenario.Gating.LINE,
            1000,
            cap,
            ceiling,
            Duration.ofMinutes(3),
            1,
            Scenario.Arrivals.BURST,
            1000,
            otherTraffic,
            false,
            seed));
  }

  private static String describe(Results results) {
    return "takes %.0f min with %.1f%% throttled"
        .formatted(results.makespanSeconds() / 60, 100 * results.throttledShare());
  }
}
