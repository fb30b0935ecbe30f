package dev.sitegate.simulation;

import dev.sitegate.Event;
import dev.sitegate.functions.Settings;
import dev.sitegate.gate.line.UnitBudget;

/**
 * The settings that build a batch soonest, with starts paced to the budget, and when it would end.
 *
 * @param unitsPerMinute for SITEGATE_UNITS_PER_MINUTE
 * @param ceiling for SITEGATE_MAX_CONCURRENT_CEILING
 */
public record PacedPlan(int unitsPerMinute, int ceiling, long finishSeconds) {
  /** Slots to spare, so that slower builds do not make the ceiling bind in the budget's place. */
  private static final double SPARE_SLOTS = 1.5;

  /** The batch ends with a slow build, which has polled less often. */
  private static final double LAST_BUILD = 1.2;

  public static PacedPlan of(int customers, BuildShape build, TenantBudget budget) {
    int price = build.plan().price();
    // Only SharePoint's units are paced, so the share is lowered where the directory would bind.
    int share = (int) Math.min(budget.perMinute(), price / build.directoryMinutes(budget));
    double buildMinutes = Event.seconds(build.total()) / 60;
    double paced = UnitBudget.HEADROOM * share / price;
    int ceiling =
        (int)
            Math.min(
                Math.ceil(SPARE_SLOTS * paced * buildMinutes),
                Math.min(customers, Settings.MAX_CAP));

    long startsADay = Math.max(1, (long) share * UnitBudget.MINUTES_A_DAY / price);
    long fullDays = (customers - 1) / startsADay;
    double byBudget = fullDays * UnitBudget.DAY.toMinutes() + (customers - 1) % startsADay / paced;
    double bySlots = (Math.ceil((double) customers / ceiling) - 1) * build.turnMinutes();
    return new PacedPlan(
        share, ceiling, Math.round(60 * (Math.max(byBudget, bySlots) + LAST_BUILD * buildMinutes)));
  }
}
