package dev.sitegate.admission.line;

import dev.sitegate.admission.Claims;
import dev.sitegate.admission.Rules;
import dev.sitegate.admission.Ticket;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.UnaryOperator;

/** The line and its slots, as builds see them and as the gate and the sweep share them. */
public final class Line implements Claims {
  private static final int MAX_CONFLICTS = 30;

  /**
   * A claim is rewritten this many times in the time that makes a build stuck, not at each step.
   */
  private static final int RENEWALS = 10;

  final LineStore store;
  final Outbox outbox;
  final Rules rules;
  final InstantSource clock;

  public Line(LineStore store, Outbox outbox, Rules rules, InstantSource clock) {
    this.store = store;
    this.outbox = outbox;
    this.rules = rules;
    this.clock = clock;
  }

  @Override
  public Standing confirm(Ticket ticket) {
    String token = ticket.token();
    Instant now = clock.instant();
    Instant due = now.minus(rules.stuckAfter().dividedBy(RENEWALS));
    Slots slots =
        change(
            current ->
                current
                    .claim(token)
                    .filter(claim -> !claim.confirmed() || claim.renewedAt().isBefore(due))
                    .map(
                        claim ->
                            current.with(new Slots.Claim(claim.customerId(), token, now, true)))
                    .orElse(current));
    if (slots.claim(token).isPresent()) {
      return Standing.HELD;
    }
    if (slots.eviction(token).isPresent()) {
      return Standing.EVICTED;
    }
    outbox.requeue(Waiter.of(ticket), rules.wakeDelay());
    return Standing.YIELDED;
  }

  @Override
  public void release(Ticket ticket) {
    wakeHead(change(slots -> slots.withoutClaim(ticket.token())));
  }

  Slots slots() {
    return store.slots().slots();
  }

  /** Applies a change to the latest slots, again if another writer comes first. */
  Slots change(UnaryOperator<Slots> change) {
    for (int conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      LineStore.Versioned read = store.slots();
      Slots changed = change.apply(read.slots());
      if (changed.equals(read.slots()) || store.replace(read.version(), changed)) {
        return changed;
      }
    }
    throw new IllegalStateException("the slots kept changing under other writers");
  }

  /** Wakes one waiter for each free slot. */
  void wakeHead(Slots slots) {
    int cap = rules.cap();
    if (slots.free(cap) > 0) {
      for (Place place : slots.dueToStart(store.head(cap), cap)) {
        store.find(place.customerId()).ifPresent(waiter -> outbox.wake(waiter, 1, Duration.ZERO));
      }
    }
  }
}
