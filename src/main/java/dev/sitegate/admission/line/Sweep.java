package dev.sitegate.admission.line;

import com.google.common.collect.Comparators;
import dev.sitegate.Event;
import dev.sitegate.admission.Builds;
import dev.sitegate.admission.Run;
import dev.sitegate.customer.CustomerId;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.Consumer;

/** Mends each minute what a crash, a lost message or a wedged build has left undone. */
public final class Sweep {
  private static final Duration REMEMBER_EVICTION = Duration.ofDays(1);

  private final Line line;
  private final Builds builds;
  private final Consumer<Event> log;

  public Sweep(Line line, Builds builds, Consumer<Event> log) {
    this.line = line;
    this.builds = builds;
    this.log = log;
  }

  /** Throws if storage cannot be reached. The missing heartbeat is then the alert. */
  public void run() {
    line.slots().claims().forEach(this::checkClaim);
    int cap = line.rules.cap();
    Slots slots = line.slots();
    Optional<Instant> oldest = line.store.head(1).stream().map(Place::firstSeen).findFirst();
    if (oldest.isPresent() && slots.free(cap) > 0) {
      for (String stray : slots.strays(builds.active(cap + slots.evictions().size()))) {
        builds
            .find(stray)
            .filter(Run::isActive)
            .ifPresent(run -> checkProgress(run, Optional.empty()));
      }
    }
    slots = line.slots();
    line.wakeHead(slots);
    log.accept(
        new Event.Heartbeat(line.store.size(), oldest.orElse(null), slots.claims().size(), cap));
    slots.evictions().forEach(this::checkEviction);

    // A purge scans every instance, so once an hour is plenty.
    Instant now = line.clock.instant();
    if (now.atOffset(ZoneOffset.UTC).getMinute() == 0) {
      builds.purgeCompleted(now.minus(line.rules.keepCompleted()));
    }
  }

  private void checkClaim(Slots.Claim claim) {
    Optional<Run> run = find(claim.customerId(), claim.token());
    if (run.filter(Run::isActive).isPresent()) {
      checkProgress(run.get(), Optional.of(claim));
      return;
    }
    // A run that has confirmed its claim exists, whatever a lagging read says, and may be at work.
    Duration patience = claim.confirmed() ? line.rules.stuckAfter() : line.rules.startGrace();
    if (run.isPresent() || since(claim.renewedAt()).compareTo(patience) > 0) {
      line.change(
          slots -> slots.claims().contains(claim) ? slots.withoutClaim(claim.token()) : slots);
    }
  }

  private void checkProgress(Run run, Optional<Slots.Claim> claim) {
    CustomerId id = run.ticket().customerId();
    String step = run.progress().step();
    Duration idle =
        since(
            Comparators.max(
                run.lastSignOfLife(), claim.map(Slots.Claim::renewedAt).orElse(run.createdAt())));
    if (idle.compareTo(line.rules.stuckAfter()) > 0) {
      log.accept(new Event.Stuck(id, id.instanceId(), step, Event.seconds(idle)));
    }
    if (idle.compareTo(line.rules.evictAfter()) > 0) {
      Instant now = line.clock.instant();
      Instant seen = run.ticket().firstSeen();
      // Logged first: after a crash, a second event does less harm than none.
      log.accept(
          new Event.Failed(
              id,
              id.instanceId(),
              seen,
              Event.seconds(seen, run.createdAt()),
              Event.seconds(run.createdAt(), now),
              step,
              Run.EVICTED));
      // A build that has renewed its claim since it was read is at work again, and keeps it.
      line.change(
          slots ->
              slots.claim(run.token()).equals(claim)
                  ? slots.with(new Slots.Eviction(id, run.token(), now))
                  : slots);
    }
  }

  /**
   * A run may end long after its eviction. A retry sent in between must not look stale, so the
   * eviction is kept while one waits, and long enough for one to have reached the line.
   */
  private void checkEviction(Slots.Eviction eviction) {
    CustomerId id = eviction.customerId();
    Optional<Run> run = find(id, eviction.token());
    if (run.filter(Run::isActive).isPresent()) {
      builds.terminate(id, Run.EVICTED);
    } else if (run.isEmpty()
        || (since(run.get().updatedAt()).compareTo(REMEMBER_EVICTION) > 0
            && line.store.find(id).isEmpty())) {
      line.change(slots -> slots.withoutEviction(eviction.token()));
    }
  }

  private Optional<Run> find(CustomerId id, String token) {
    return builds.find(id.instanceId()).filter(run -> run.token().equals(token));
  }

  private Duration since(Instant time) {
    return Duration.between(time, line.clock.instant());
  }
}
