package dev.sitegate.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sitegate.Durations;
import dev.sitegate.Json;
import dev.sitegate.functions.Settings;
import dev.sitegate.simulation.Results;
import dev.sitegate.simulation.Scenario;
import dev.sitegate.simulation.World;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Compares the policies on a virtual clock. */
@Command(
    name = "simulate",
    description = "Run the admission code against simulated services, on a virtual clock.",
    showDefaultValues = true)
final class SimulateCommand implements Callable<Integer> {
  private static final int MAX_CUSTOMERS = 100_000;
  private static final int MAX_WORKERS = 200;
  private static final int MAX_BUILD_SECONDS = 6 * 3600;

  @Spec CommandSpec spec;

  @Option(names = "--customers", paramLabel = "N", description = "How many arrive.")
  int customers = 40;

  @Option(names = "--cap", paramLabel = "N", description = "Builds at a time.")
  int cap = 2;

  @Option(
      names = "--build-time",
      paramLabel = "TIME",
      defaultValue = "180s",
      description = "The mean time of a build.")
  Duration buildTime;

  @Option(
      names = "--policy",
      paramLabel = "P",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "${COMPLETION-CANDIDATES}. Default: line, beside the others unless --json.")
  Scenario.@Nullable Gating policy;

  @Option(names = "--workers", paramLabel = "N", description = "Messages in hand at once.")
  int workers = 1;

  @Option(names = "--arrivals", paramLabel = "A", description = "burst, or steady at 90%% load.")
  Scenario.Arrivals arrivals = Scenario.Arrivals.BURST;

  @Option(
      names = "--faults",
      description =
          "Add crashes, lost replies, duplicates, stale reads, pauses, wedges and outages.")
  boolean faults;

  @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same output.")
  long seed = 1;

  @Option(names = "--json", description = "Print one policy's outcome as JSON.")
  boolean json;

  @Override
  public Integer call() {
    UsageException.checkRange("--customers", customers, MAX_CUSTOMERS);
    UsageException.checkRange("--cap", cap, Settings.MAX_CAP);
    UsageException.checkRange("--workers", workers, MAX_WORKERS);
    UsageException.checkRange(
        "--build-time, in seconds,", buildTime.toSeconds(), MAX_BUILD_SECONDS);
    PrintWriter out = spec.commandLine().getOut();
    List<Scenario.Gating> policies =
        policy == null && !json
            ? List.of(Scenario.Gating.values())
            : List.of(requireNonNullElse(policy, Scenario.Gating.LINE));
    List<Results> outcomes = policies.stream().map(this::simulate).toList();
    if (json) {
      out.println(Json.MAPPER.valueToTree(outcomes.get(0)).toPrettyString());
    } else {
      out.printf(
          "Simulated: %d customers, %s arrivals, cap %d, builds of %s, %d worker(s), %s, seed %d%n%n",
          customers,
          arrivals,
          cap,
          Durations.format(buildTime),
          workers,
          faults ? "faults" : "no faults",
          seed);
      Comparison.print(outcomes, out);
    }
    return keptItsGuarantees(outcomes.get(0)) ? Main.DONE : Main.FAULT;
  }

  private Results simulate(Scenario.Gating gating) {
    spec.commandLine().getErr().println("Simulating " + gating + "...");
    return World.simulate(
        new Scenario(gating, customers, cap, buildTime, workers, arrivals, faults, seed));
  }

  /** Only the line promises an exact cap, and to get past a wedged build. */
  private boolean keptItsGuarantees(Results outcome) {
    boolean exact = outcome.peakActive() <= cap && outcome.unfinished() == 0;
    return outcome.lost() == 0
        && outcome.duplicateSites() == 0
        && (exact || outcome.policy() != Scenario.Gating.LINE);
  }
}
