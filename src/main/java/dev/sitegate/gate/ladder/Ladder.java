package dev.sitegate.gate.ladder;

import dev.sitegate.gate.BuildInput;
import dev.sitegate.gate.Builds;
import dev.sitegate.gate.Decision;
import dev.sitegate.gate.FinishedSites;
import dev.sitegate.gate.Gate;
import dev.sitegate.gate.LastBuild;
import dev.sitegate.gate.MessageKind;
import dev.sitegate.gate.Outcome;
import dev.sitegate.gate.Registrar;
import dev.sitegate.gate.Run;
import dev.sitegate.message.Change;
import dev.sitegate.message.Priority;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The plain design, which needs no storage of its own: dedupe on the instance, count the active
 * builds, then start or defer. The cap is exact on one worker and soft on many.
 */
public final class Ladder implements Gate {
  /** How long a query may take to show a new instance. */
  private static final Duration QUERY_LAG = Duration.ofMinutes(1);

  /** A process's own recent starts. Its invocations share one, and take turns by locking it. */
  public static final class Memory {
    private final Map<BuildInput, Instant> starts = new LinkedHashMap<>();
  }

  private final Builds builds;
  private final Registrar registrar;
  private final FinishedSites finishedSites;
  private final Memory memory;
  private final int cap;
  private final InstantSource clock;

  public Ladder(
      Builds builds,
      Registrar registrar,
      FinishedSites finishedSites,
      Memory memory,
      int cap,
      InstantSource clock) {
    this.builds = builds;
    this.registrar = registrar;
    this.finishedSites = finishedSites;
    this.memory = memory;
    this.cap = cap;
    this.clock = clock;
  }

  @Override
  public Decision admit(BuildInput input, MessageKind kind) {
    Change.Kind asked = input.request().asked().kind();
    if (asked != Change.Kind.BUILD) {
      return new Decision.Reject(
          asked.key() + " needs the register, and SITEGATE_POLICY is ladder: set it to line",
          false);
    }
    registrar.checkAtFirstSight(input, kind);
    Optional<Run> lastRun = builds.find(input.customerId().instanceId());
    return dedupe(input, kind, lastRun)
        .orElseGet(
            () ->
                startIfRoom(
                    LastBuild.of(lastRun)
                        .resumedBy(registrar.spelledOut(input, lastRun, finishedSites))));
  }

  /** Empty if the message needs a build. */
  private Optional<Decision> dedupe(BuildInput input, MessageKind kind, Optional<Run> lastRun) {
    boolean reapply = input.request().reapply();
    if (lastRun.isEmpty()) {
      // The instance may have been purged. A backlog of clones must not spend the budget on asking.
      boolean finished =
          !reapply
              && kind instanceof MessageKind.First
              && finishedSites.include(input.customerId());
      return dropIf(finished, "the tenant already has the finished site");
    }
    Outcome outcome = lastRun.get().progress().outcome();
    if (outcome == null) {
      // The build at work may be the very one that sent this message on its way out.
      return Optional.of(
          kind instanceof MessageKind.Requeued
              ? new Decision.TryAgain("the build that yielded has not ended")
              : Decision.Drop.BUILDING);
    }
    boolean newer = input.firstSeen().isAfter(lastRun.get().updatedAt());
    return switch (outcome) {
      case YIELDED -> Optional.empty();
      case COMPLETED -> dropIf(!(newer && reapply), "the site is finished");
      case FAILED, CANCELLED ->
          dropIf(!newer, "the build stopped after this message was first seen");
    };
  }

  private Decision startIfRoom(BuildInput input) {
    synchronized (memory) {
      int active = countActive();
      if (active >= cap) {
        boolean ranked = input.request().priority() != Priority.NORMAL;
        return new Decision.Wait(
            "every slot is taken" + (ranked ? ", and ladder ignores buildPriority" : ""),
            active,
            cap);
      }
      // Remembered first, because a start whose reply is lost has still happened.
      memory.starts.put(input, clock.instant());
      if (builds.start(input)) {
        return new Decision.Started(active + 1, cap);
      }
      memory.starts.remove(input);
      return Decision.Drop.BUILDING;
    }
  }

  private int countActive() {
    Set<String> active = new HashSet<>(builds.active(cap));
    Instant forgotten = clock.instant().minus(QUERY_LAG);
    memory.starts.values().removeIf(started -> started.isBefore(forgotten));
    memory
        .starts
        .keySet()
        .removeIf(own -> !active.contains(own.customerId().instanceId()) && hasEnded(own));
    memory.starts.keySet().forEach(own -> active.add(own.customerId().instanceId()));
    return active.size();
  }

  private boolean hasEnded(BuildInput own) {
    return builds
        .find(own.customerId().instanceId())
        .filter(run -> !run.isActive() && run.token().equals(own.token()))
        .isPresent();
  }

  private static Optional<Decision> dropIf(boolean drop, String reason) {
    return drop ? Optional.of(new Decision.Drop(reason)) : Optional.empty();
  }
}
