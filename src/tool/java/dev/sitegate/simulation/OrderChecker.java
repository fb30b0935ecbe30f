package dev.sitegate.simulation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.sitegate.gate.BuildInput;
import dev.sitegate.message.CustomerId;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Checks who starts next: by priority, and oldest first within one (G7). It never reads the line.
 * It knows that a customer waits from its deferrals, and gives the benefit of the doubt to a
 * decision whose delivery began before then.
 */
final class OrderChecker {
  private static final int PROMOTED = -1;

  /**
   * @param firstSeen the latest that its place can date from
   * @param newest when the newest request that has joined its place was sent
   * @param since when all this became certain
   */
  private record Waiting(
      CustomerId id, int rank, Instant firstSeen, Instant newest, Instant since) {}

  private final Violations violations;
  private final VirtualTime time;
  private final Workload workload;
  private final CapChecker caps;
  private final boolean judgesSites;
  private final Map<CustomerId, Waiting> waiting = new HashMap<>();
  private final NavigableSet<Waiting> line =
      new TreeSet<>(
          Comparator.comparingInt(Waiting::rank)
              .thenComparing(Waiting::firstSeen)
              .thenComparing(waiter -> waiter.id().value()));
  private final Map<CustomerId, Instant> lastPublished = new HashMap<>();
  private final Map<CustomerId, Instant> holdingSince = new HashMap<>();
  private final Set<CustomerId> started = new HashSet<>();
  private final Set<CustomerId> promoted = new HashSet<>();
  private final Set<CustomerId> doubted = new HashSet<>();
  private Instant lastWipe = Instant.MIN;
  private int outOfOrderStarts;

  OrderChecker(
      Violations violations,
      VirtualTime time,
      Workload workload,
      CapChecker caps,
      boolean judgesSites) {
    this.judgesSites = judgesSites;
    this.violations = violations;
    this.time = time;
    this.workload = workload;
    this.caps = caps;
  }

  void published(CustomerId id) {
    lastPublished.put(id, time.instant());
  }

  /** The gate has told this message to wait its turn. */
  void waits(CustomerId id, Instant sent) {
    if (started.contains(id) || doubted.contains(id) || !time.taskBegan().isAfter(lastWipe)) {
      return;
    }
    Waiting known = waiting.get(id);
    if (known == null) {
      put(
          new Waiting(
              id,
              workload.customer(id).rank(),
              requireNonNull(lastPublished.get(id)),
              sent,
              time.instant()));
    } else if (sent.isAfter(known.newest())) {
      put(new Waiting(id, known.rank(), known.firstSeen(), sent, time.instant()));
    }
  }

  /** An operator is about to promote it, so it may start at any time. */
  void mayBePromoted(CustomerId id) {
    promoted.add(id);
  }

  void promoted(CustomerId id) {
    Waiting known = waiting.get(id);
    if (known != null && time.taskBegan().isAfter(lastWipe)) {
      put(new Waiting(id, PROMOTED, known.firstSeen(), known.newest(), time.instant()));
    }
  }

  /** It may lose its place or its slot at any time, to a cancellation, an eviction or a closing. */
  void doubt(CustomerId id) {
    doubted.add(id);
    holdingSince.remove(id);
    remove(id);
  }

  void tableWiped() {
    lastWipe = time.instant();
    waiting.clear();
    line.clear();
    holdingSince.clear();
  }

  void slotConfirmed(CustomerId id) {
    if (!doubted.contains(id) && time.taskBegan().isAfter(lastWipe)) {
      holdingSince.putIfAbsent(id, time.instant());
    }
  }

  void stopped(CustomerId id) {
    holdingSince.remove(id);
  }

  /** A start is out of order if it leaves no slot for someone who was ahead. */
  void started(BuildInput ticket) {
    CustomerId id = ticket.customerId();
    Instant began = time.taskBegan();
    started.add(id);
    stopped(id);
    Waiting own = remove(id);
    // Under the line a build is planned from the record, so its site is judged and not its input.
    if (!judgesSites
        && own != null
        && own.since().isBefore(began)
        && ticket.whenSent().at().isBefore(own.newest())) {
      violations.add(Guarantee.G1, id + " was started without its correction");
    }
    if (promoted.contains(id)) {
      return;
    }
    Workload.Customer customer = workload.customer(id);
    Waiting earliest =
        new Waiting(id, customer.rank(), customer.arrival().minusNanos(1), began, began);
    int cap = caps.highestCap(began, time.instant());
    int ahead =
        Iterables.size(
            Iterables.limit(
                Iterables.filter(line.headSet(earliest), other -> other.since().isBefore(began)),
                cap));
    if (ahead > 0 && ahead + holdingSince.values().stream().filter(began::isAfter).count() >= cap) {
      outOfOrderStarts++;
      violations.add(Guarantee.G7, id + " took the slot of " + line.first().id());
    }
  }

  Optional<CustomerId> next() {
    return line.stream().findFirst().map(Waiting::id);
  }

  int outOfOrderStarts() {
    return outOfOrderStarts;
  }

  private void put(Waiting waiter) {
    remove(waiter.id());
    waiting.put(waiter.id(), waiter);
    line.add(waiter);
  }

  private @Nullable Waiting remove(CustomerId id) {
    Waiting known = waiting.remove(id);
    if (known != null) {
      line.remove(known);
    }
    return known;
  }
}
