package dev.sitegate.cli;

import dev.sitegate.Durations;
import dev.sitegate.simulation.Outcome;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Simulated outcomes side by side. */
final class Comparison {
  private final List<Outcome> outcomes;
  private final PrintWriter out;

  private Comparison(List<Outcome> outcomes, PrintWriter out) {
    this.outcomes = outcomes;
    this.out = out;
  }

  static void print(List<Outcome> outcomes, PrintWriter out) {
    Comparison table = new Comparison(outcomes, out);
    Outcome any = outcomes.get(0);
    table.row("", Outcome::policy, "no idle slot");
    table.row(
        "Last site done", outcome -> time(outcome.makespanSeconds()), time(any.boundSeconds()));
    table.row("First site done", outcome -> time(outcome.firstSiteSeconds()), "");
    table.row(
        "Longest wait", outcome -> time(outcome.maxWaitSeconds()), time(any.boundMaxWaitSeconds()));
    table.row("Most builds at once", Outcome::peakActive, "");
    table.row(
        "Deliveries per customer",
        outcome -> String.format(Locale.ROOT, "%.1f", outcome.deliveriesPerCustomer()),
        "");
    table.row("Starts out of order", Outcome::outOfOrderStarts, "");
    table.row("Completed", Outcome::completed, "");
    table.row("Never finished", Outcome::unfinished, "");
    table.row("Lost", Outcome::lost, "");
    table.row("Second sites", Outcome::duplicateSites, "");
  }

  private void row(String label, Function<Outcome, Object> cell, String ideal) {
    String cells = outcomes.stream().map(cell).map("%12s"::formatted).collect(Collectors.joining());
    out.println("%-24s%s%15s".formatted(label, cells, ideal).stripTrailing());
  }

  private static String time(double seconds) {
    return Durations.format(Duration.ofSeconds(Math.round(seconds)));
  }
}
