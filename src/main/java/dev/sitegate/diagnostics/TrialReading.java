package dev.sitegate.diagnostics;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of one step of a trial's build. A site is read a step at a time, so that a reading
 * fits in an HTTP request and in a tight rate budget.
 *
 * @param steps how many the plan has
 * @param counts how often each thing that the step makes is there, which should be once
 * @param checks by the names of their assumptions
 * @param setback present if the tenant could not be read
 */
public record TrialReading(
    int steps,
    @Nullable String groupId,
    Map<String, Long> counts,
    Map<String, Observation> checks,
    @Nullable Setback setback) {
  public record Setback(String reason, boolean throttled, double retryAfterSeconds) {}
}
