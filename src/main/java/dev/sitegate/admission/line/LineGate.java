package dev.sitegate.admission.line;

import dev.sitegate.admission.Builds;
import dev.sitegate.admission.Decision;
import dev.sitegate.admission.Gate;
import dev.sitegate.admission.Run;
import dev.sitegate.admission.Ticket;
import dev.sitegate.customer.CustomerId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Joins the line, and starts if it is this customer's turn and a slot can be claimed. */
public final class LineGate implements Gate {
  /** After this many tries a wake-up is left to the next sweep. */
  private static final int MAX_WAKE_UPS = 6;

  private final Line line;
  private final Builds builds;

  public LineGate(Line line, Builds builds) {
    this.line = line;
    this.builds = builds;
  }

  @Override
  public Optional<Run> lastRun(CustomerId id) {
    return builds
        .find(id.instanceId())
        .map(
            run ->
                run.state() == Run.State.COMPLETED
                    ? run
                    : line.slots()
                        .eviction(run.token())
                        .map(eviction -> run.failedAt(eviction.at()))
                        .orElse(run));
  }

  @Override
  public Decision enter(Ticket ticket, int wakeUp) {
    // Joining comes before reading the slots, as releasing comes before reading the line, so a
    // build that ends just now either wakes this customer or has its free slot seen.
    if (wakeUp == 0) {
      line.store.join(Waiter.of(ticket));
    }
    int cap = line.rules.cap();
    Slots slots = line.slots();
    if (slots.free(cap) == 0) {
      return new Decision.Wait("every slot is taken", slots.claims().size(), cap);
    }
    List<Place> head = line.store.head(cap);
    Optional<Place> turn = turn(ticket, head, slots, cap);
    if (turn.isEmpty()) {
      return new Decision.Wait("older customers are ahead", slots.claims().size(), cap);
    }
    slots = claim(ticket, head, builds.active(cap + slots.evictions().size()), cap);
    if (slots.claim(ticket.token()).isPresent()) {
      return start(ticket, turn.get(), slots, cap);
    }
    if (wakeUp < MAX_WAKE_UPS && turn(ticket, head, slots, cap).isPresent()) {
      Waiter waiter =
          wakeUp == 0
              ? Waiter.of(ticket)
              : new Waiter(ticket.request(), ticket.firstSeen(), ticket.deferCount());
      line.outbox.wake(
          waiter, wakeUp + 1, line.rules.wakeDelay().multipliedBy(Math.max(1, wakeUp)));
    }
    return new Decision.Wait("the slot's last build has not ended", slots.claims().size(), cap);
  }

  @Override
  public void leave(CustomerId id, Predicate<Ticket> stale) {
    line.store
        .find(id)
        .filter(waiter -> stale.test(waiter.ticket()))
        .ifPresent(
            waiter -> {
              line.store.remove(waiter.place());
              line.wakeHead(line.slots());
            });
  }

  private static Optional<Place> turn(Ticket ticket, List<Place> head, Slots slots, int cap) {
    return slots.dueToStart(head, cap).stream()
        .filter(place -> place.customerId().equals(ticket.customerId()))
        .findFirst();
  }

  /** An active instance without a slot takes up room too: it is ending, or about to yield. */
  private Slots claim(Ticket ticket, List<Place> head, Set<String> active, int cap) {
    return line.change(
        slots ->
            turn(ticket, head, slots, cap).isPresent()
                    && slots.strays(active).size() < slots.free(cap)
                ? slots.with(
                    new Slots.Claim(
                        ticket.customerId(), ticket.token(), line.clock.instant(), false))
                : slots);
  }

  /** If this throws, the claim stays, for the start may have happened. The sweep settles it. */
  private Decision start(Ticket ticket, Place place, Slots slots, int cap) {
    CustomerId id = ticket.customerId();
    if (slots.evictions().stream().anyMatch(eviction -> eviction.customerId().equals(id))) {
      builds
          .find(id.instanceId())
          .filter(run -> slots.eviction(run.token()).isPresent())
          .ifPresent(run -> builds.purge(id));
    }
    boolean started = builds.start(ticket);
    try {
      line.store.remove(place);
    } catch (RuntimeException e) {
      // The start stands. The place is woken when the build ends, and dedupe then removes it.
    }
    if (!started) {
      line.release(ticket);
      return Decision.Drop.BUILDING;
    }
    return new Decision.Started(slots.claims().size(), cap);
  }
}
