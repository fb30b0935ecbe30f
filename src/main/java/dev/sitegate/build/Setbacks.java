package dev.sitegate.build;

import static java.util.Objects.requireNonNullElse;

import dev.sitegate.site.StepResult;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What has kept one step from completing so far.
 *
 * @param unavailableSince when the tenant began to answer nothing but 503
 * @param refusedSince when it began to answer nothing but 403 or 503, perhaps to an earlier run.
 *     Only the activity reads it, so it cannot change a replay
 */
record Setbacks(
    int errors,
    @Nullable Instant notReadySince,
    @Nullable Instant unavailableSince,
    @Nullable Instant refusedSince) {

  Setbacks with(StepResult.Setback latest, Instant now) {
    Instant unavailable = isUnavailable(latest) ? requireNonNullElse(unavailableSince, now) : null;
    Instant refused = latest.refused() ? requireNonNullElse(refusedSince, now) : null;
    return new Setbacks(
        latest instanceof StepResult.Transient ? errors + 1 : errors,
        latest instanceof StepResult.NotReady && notReadySince == null ? now : notReadySince,
        // A wait that the line imposes has no reply, so it neither begins nor ends a run of 503s.
        latest.graph() == null ? unavailableSince : unavailable,
        latest.graph() == null ? refusedSince : refused);
  }

  /** For how long the tenant has been unavailable or else not ready, as the latest has it. */
  Duration lasted(StepResult.Setback latest, Instant now) {
    Instant since = isUnavailable(latest) ? unavailableSince : notReadySince;
    return Duration.between(requireNonNullElse(since, now), now);
  }

  private static boolean isUnavailable(StepResult.Setback setback) {
    return setback instanceof StepResult.Throttled throttled && throttled.unavailable();
  }
}
