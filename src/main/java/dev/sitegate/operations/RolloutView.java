package dev.sitegate.operations;

import com.fasterxml.jackson.databind.EnumNamingStrategies.CamelCaseStrategy;
import com.fasterxml.jackson.databind.annotation.EnumNaming;
import dev.sitegate.customer.Rollout;
import dev.sitegate.customer.Rollouts;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rollout's progress, as the status gives it.
 *
 * @param notReached once it has stopped, the sites whose build has not ended, the skipped included
 */
public record RolloutView(
    String id,
    String template,
    State state,
    int queued,
    int done,
    int failed,
    int skipped,
    int notReached,
    Instant startedUtc,
    Instant updatedUtc,
    @Nullable Instant stoppedUtc,
    @Nullable String reason) {
  @EnumNaming(CamelCaseStrategy.class)
  public enum State {
    RUNNING,
    FINISHED,
    STOPPED
  }

  /** Each template's latest, and any earlier one that still runs. */
  static List<RolloutView> of(Rollouts all) {
    Set<String> seen = new HashSet<>();
    return all.latest().stream()
        .filter(rollout -> seen.add(rollout.template()) || rollout.isRunning())
        .map(RolloutView::of)
        .toList();
  }

  static RolloutView of(Rollout rollout) {
    Rollout.Stop stop = rollout.stop();
    return new RolloutView(
        rollout.id(),
        rollout.template(),
        stop != null ? State.STOPPED : rollout.isRunning() ? State.RUNNING : State.FINISHED,
        rollout.queued(),
        rollout.done(),
        rollout.failed(),
        rollout.skipped(),
        stop == null ? 0 : Math.max(0, rollout.queued() - rollout.done() - rollout.failed()),
        rollout.startedAt(),
        rollout.updatedAt(),
        stop == null ? null : stop.at(),
        stop == null ? null : stop.reason());
  }
}
