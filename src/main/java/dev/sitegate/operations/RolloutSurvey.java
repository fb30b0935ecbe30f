package dev.sitegate.operations;

import dev.sitegate.customer.Lifecycle;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.Excerpt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a rollout comes to for some of a template's sites. Surveys add up, and stay small.
 *
 * @param sites those that it changes
 * @param changes things to add, over all of those sites
 * @param units SharePoint's
 * @param sitesByChange for the first hundred changes, since they may be named after customers
 * @param busy left out, as something else of theirs waits, is at work, failed or was cancelled
 * @param unfit left out, as the template does not suit what is on record for them
 * @param reasons why, for the first few of those
 */
public record RolloutSurvey(
    int sites,
    long changes,
    long units,
    Map<String, Integer> sitesByChange,
    int upToDate,
    int busy,
    int unfit,
    List<String> reasons) {
  public static final RolloutSurvey NONE = new RolloutSurvey(0, 0, 0, Map.of(), 0, 0, 0, List.of());
  static final RolloutSurvey BUSY = new RolloutSurvey(0, 0, 0, Map.of(), 0, 1, 0, List.of());

  private static final int MAX_CHANGES = 100;
  private static final int MAX_REASONS = 5;
  private static final int MAX_TEXT = 300;

  static RolloutSurvey of(Lifecycle.Preview preview) {
    Map<String, Integer> changes = new LinkedHashMap<>();
    preview.differences().forEach(it -> changes.put(Excerpt.of(it.label(), MAX_TEXT), 1));
    return !preview.hasWork()
        ? new RolloutSurvey(0, 0, 0, changes, 1, 0, 0, List.of())
        : new RolloutSurvey(
            1, preview.differences().size(), preview.cost().units(), changes, 0, 0, 0, List.of());
  }

  static RolloutSurvey unfit(CustomerId id, String reason) {
    return new RolloutSurvey(
        0, 0, 0, Map.of(), 0, 0, 1, List.of(Excerpt.of(id + ": " + reason, MAX_TEXT)));
  }

  public RolloutSurvey plus(RolloutSurvey more) {
    Map<String, Integer> merged = new LinkedHashMap<>(sitesByChange);
    more.sitesByChange.forEach(
        (change, count) -> {
          if (merged.size() < MAX_CHANGES || merged.containsKey(change)) {
            merged.merge(change, count, Integer::sum);
          }
        });
    return new RolloutSurvey(
        sites + more.sites,
        changes + more.changes,
        units + more.units,
        merged,
        upToDate + more.upToDate,
        busy + more.busy,
        unfit + more.unfit,
        Stream.concat(reasons.stream(), more.reasons.stream()).limit(MAX_REASONS).toList());
  }
}
