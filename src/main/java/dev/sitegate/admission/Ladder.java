package dev.sitegate.admission;

import dev.sitegate.customer.Change;
import dev.sitegate.customer.Priority;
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
    private final Map<Ticket, Instant> starts = new LinkedHashMap<>();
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
  public Decision admit(Ticket ticket, MessageKind kind) {
    Change.Kind asked = ticket.request().asked().kind();
    if (asked != Change.Kind.BUILD) {
      return new Decision.Reject(
          asked.key() + " needs the register, and SITEGATE_POLICY is ladder: set it to line",
          false);
    }
    registrar.checkAtFirstSight(ticket, kind);
    Optional<Run> lastRun = builds.find(ticket.customerId().instanceId());
    return dedupe(ticket, kind, lastRun)
        .orElseGet(
            () ->
                startIfRoom(
                    Past.of(lastRun)
                        .resumedBy(registrar.spelledOut(ticket, lastRun, finishedSites))));
  }

  /** Empty if the message needs a build. */
  private Optional<Decision> dedupe(Ticket ticket, MessageKind kind, Optional<Run> lastRun) {
    boolean reapply = ticket.request().reapply();
    if (lastRun.isEmpty()) {
      // The instance may have been purged. A backlog of clones must not spend the budget on asking.
      boolean finished =
          !reapply
              && kind instanceof MessageKind.First
              && finishedSites.include(ticket.customerId());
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
    boolean newer = ticket.firstSeen().isAfter(lastRun.get().updatedAt());
    return switch (outcome) {
      case YIELDED -> Optional.empty();
      case COMPLETED -> dropIf(!(newer && reapply), "the site is finished");
      case FAILED, CANCELLED ->
          dropIf(!newer, "the build stopped after this message was first seen");
    };
  }

  private Decision startIfRoom(Ticket ticket) {
    synchronized (memory) {
      int active = countActive();
      if (active >= cap) {
        boolean ranked = ticket.request().priority() != Priority.NORMAL;
        return new Decision.Wait(
            "every slot is taken" + (ranked ? ", and ladder ignores buildPriority" : ""),
            active,
            cap);
      }
      // Remembered first, because a start whose reply is lost has still happened.
      memory.starts.put(ticket, clock.instant());
      if (builds.start(ticket)) {
        return new Decision.Started(active + 1, cap);
      }
      memory.starts.remove(ticket);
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

  private boolean hasEnded(Ticket own) {
    return builds
        .find(own.customerId().instanceId())
        .filter(run -> !run.isActive() && run.token().equals(own.token()))
        .isPresent();
  }

  private static Optional<Decision> dropIf(boolean drop, String reason) {
    return drop ? Optional.of(new Decision.Drop(reason)) : Optional.empty();
  }
}
