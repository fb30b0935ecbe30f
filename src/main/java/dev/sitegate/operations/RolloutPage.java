package dev.sitegate.operations;

import dev.sitegate.gate.line.UnitBudget;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One call's share of a rollout or of its preview.
 *
 * @param rollout null in a preview, and until a site has been queued
 * @param next asks for the page that follows; null after the last
 */
public record RolloutPage(
    RolloutSurvey survey, Speed speed, @Nullable RolloutView rollout, @Nullable String next) {
  /** What the time of a rollout depends on. */
  public record Speed(
      int cap, @Nullable Double meanBuildSeconds, @Nullable Integer unitsPerMinute) {
    /** If nobody else waits. Null with neither a recent build nor a budget to go by. */
    public @Nullable Long secondsFor(RolloutSurvey work) {
      double byCap =
          meanBuildSeconds == null ? 0 : Math.ceil(work.sites() / (double) cap) * meanBuildSeconds;
      if (unitsPerMinute == null) {
        return meanBuildSeconds == null ? null : Long.valueOf((long) Math.ceil(byCap));
      }
      long perDay = (long) unitsPerMinute * UnitBudget.MINUTES_A_DAY;
      double byBudget =
          Duration.ofDays(work.units() / perDay).toSeconds()
              + (work.units() % perDay) * 60 / (UnitBudget.HEADROOM * unitsPerMinute);
      return (long) Math.ceil(Math.max(byCap, byBudget));
    }
  }
}
