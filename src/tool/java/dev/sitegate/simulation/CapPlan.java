package dev.sitegate.simulation;

import com.google.common.primitives.Doubles;
import dev.sitegate.functions.Settings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What each cap would mean for a batch of customers, by arithmetic.
 *
 * @param unitsPerBuild SharePoint's
 * @param limit what keeps the recommended cap from being higher
 */
public record CapPlan(
    int unitsPerBuild,
    int directoryUnitsPerBuild,
    int directoryWritesPerBuild,
    TenantBudget budget,
    int recommendedCap,
    String limit,
    List<Row> caps) {

  /** Builds spend most of their units in their last seconds, so some minutes are above the mean. */
  private static final double HEADROOM = 0.8;

  private static final double MINUTES_A_DAY = 24 * 60;

  /**
   * A share above 1 means throttling, and the finish time is then the budget's.
   *
   * @param minuteShare of SharePoint's budget, as is {@code dayShare}
   * @param directoryShare of the directory's units or its writes, whichever is the more spent
   */
  public record Row(
      int cap, long finishSeconds, double minuteShare, double dayShare, double directoryShare) {

    /** The share of the budget that is the most spent. */
    public double highestShare() {
      return Doubles.max(minuteShare, dayShare, directoryShare);
    }

    private String tightestBudget() {
      if (directoryShare > Math.max(minuteShare, dayShare)) {
        return "the directory budget";
      }
      return dayShare > minuteShare ? "the day budget" : "the minute budget";
    }
  }

  public static CapPlan of(int customers, BuildShape build, TenantBudget budget) {
    int most = Math.min(customers, Settings.MAX_CAP);
    List<Row> all =
        IntStream.rangeClosed(1, most).mapToObj(cap -> row(cap, customers, build, budget)).toList();
    Optional<Row> tooHigh = all.stream().filter(row -> row.highestShare() > HEADROOM).findFirst();
    int recommended = tooHigh.map(row -> Math.max(1, row.cap() - 1)).orElse(most);
    String limit =
        tooHigh
            .map(Row::tightestBudget)
            .orElse(
                most == customers
                    ? "the number of customers"
                    : "the largest cap that SiteGate takes");
    Set<Integer> shown = Set.copyOf(List.of(1, 2, 5, 10, 20, 50, 100, 200, 500, recommended));
    return new CapPlan(
        build.units(),
        build.cost().directoryUnits(),
        build.cost().directoryWrites(),
        budget,
        recommended,
        limit,
        all.stream().filter(row -> shown.contains(row.cap())).toList());
  }

  private static Row row(int cap, int customers, BuildShape build, TenantBudget budget) {
    double turnMinutes = build.turnMinutes();
    double units = (double) customers * build.units();
    double perMinute = cap * build.units() / turnMinutes;
    double bySlots = Math.ceil((double) customers / cap) * turnMinutes;
    double directoryMinutesEach = build.directoryMinutes(budget);
    double minutes =
        Doubles.max(bySlots, units / budget.perMinute(), customers * directoryMinutesEach);
    // Each day's budget but the last is spent in full, and the next has to be waited for.
    double fullDays = Math.ceil(units / budget.perDay()) - 1;
    double lastDay = (units - fullDays * budget.perDay()) / Math.min(perMinute, budget.perMinute());
    minutes = Math.max(minutes, fullDays * MINUTES_A_DAY + lastDay);
    return new Row(
        cap,
        Math.round(minutes * 60),
        Math.min(perMinute, units) / budget.perMinute(),
        Math.min(perMinute * MINUTES_A_DAY, units) / budget.perDay(),
        Math.min(cap / turnMinutes, customers) * directoryMinutesEach);
  }
}
