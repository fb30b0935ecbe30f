package dev.sitegate.simulation;

import com.google.common.collect.Iterables;
import dev.sitegate.admission.Ticket;
import dev.sitegate.customer.CustomerId;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;

/** Watches from outside. It sees messages, starts and tenant calls, and never the line's state. */
final class Checker {
  private record Span(Instant first, Instant last) {}

  private record Age(Instant firstSeen, String id) {}

  private final InstantSource clock;
  private final int cap;
  private final Map<String, Span> atWork = new HashMap<>();
  private final Set<String> holdingSlots = new HashSet<>();
  private final Map<CustomerId, Age> waiting = new HashMap<>();
  private final NavigableSet<Age> byAge =
      new TreeSet<>(Comparator.comparing(Age::firstSeen).thenComparing(Age::id));
  private final Map<CustomerId, Integer> messages = new HashMap<>();
  private final Map<CustomerId, Instant> firstStarts = new HashMap<>();
  private final Map<CustomerId, Instant> finishes = new HashMap<>();
  private long deliveries;
  private int outOfOrderStarts;

  Checker(InstantSource clock, int cap) {
    this.clock = clock;
    this.cap = cap;
  }

  void delivered() {
    deliveries++;
  }

  /** The customer's messages on the queue, wake-ups apart, have changed by this many. */
  void onQueue(CustomerId id, int change) {
    messages.merge(id, change, Integer::sum);
  }

  void deferred(CustomerId id, Instant firstSeen) {
    if (!firstStarts.containsKey(id)) {
      byAge.add(waiting.computeIfAbsent(id, key -> new Age(firstSeen, id.value())));
    }
  }

  /** A start is out of order if more older customers wait than there are slots left. */
  void started(Ticket ticket) {
    CustomerId id = ticket.customerId();
    firstStarts.putIfAbsent(id, clock.instant());
    holdingSlots.add(ticket.token());
    Optional.ofNullable(waiting.remove(id)).ifPresent(byAge::remove);
    int slotsLeft = Math.max(0, cap - holdingSlots.size());
    Set<Age> older = byAge.headSet(new Age(ticket.firstSeen(), ""));
    if (Iterables.size(Iterables.limit(older, slotsLeft + 1)) > slotsLeft) {
      outOfOrderStarts++;
    }
  }

  void calledTenant(Ticket ticket) {
    Instant now = clock.instant();
    atWork.merge(ticket.token(), new Span(now, now), (span, call) -> new Span(span.first(), now));
  }

  void stopped(Ticket ticket) {
    holdingSlots.remove(ticket.token());
  }

  void finished(CustomerId id) {
    finishes.putIfAbsent(id, clock.instant());
  }

  boolean hasMessage(CustomerId id) {
    return messages.getOrDefault(id, 0) > 0;
  }

  Collection<Instant> finishes() {
    return finishes.values();
  }

  Optional<Instant> firstStart(CustomerId id) {
    return Optional.ofNullable(firstStarts.get(id));
  }

  long deliveries() {
    return deliveries;
  }

  int outOfOrderStarts() {
    return outOfOrderStarts;
  }

  /** The most runs at once between their first tenant call and their last. */
  int peakActive() {
    PriorityQueue<Instant> ends = new PriorityQueue<>();
    int peak = 0;
    for (Span span : atWork.values().stream().sorted(Comparator.comparing(Span::first)).toList()) {
      while (!ends.isEmpty() && ends.element().isBefore(span.first())) {
        ends.remove();
      }
      ends.add(span.last());
      peak = Math.max(peak, ends.size());
    }
    return peak;
  }
}
