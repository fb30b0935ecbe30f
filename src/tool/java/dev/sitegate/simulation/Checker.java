package dev.sitegate.simulation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.sitegate.gate.BuildInput;
import dev.sitegate.message.CustomerId;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;

/** Watches from outside. It judges by messages, starts and tenant calls, and is told the cap. */
final class Checker {
  private record Admitted(int order, int cap) {}

  private record Span(Admitted admitted, Instant first, Instant last) {}

  private record Crowd(int size, int cap) {}

  private record Age(Instant firstSeen, String id) {}

  private final InstantSource clock;
  private final int cap;
  private final Map<String, Span> atWork = new HashMap<>();
  private final Map<String, Admitted> admissions = new HashMap<>();
  private final Set<String> holdingSlots = new HashSet<>();
  private final Map<CustomerId, Age> waiting = new HashMap<>();
  private final NavigableSet<Age> byAge =
      new TreeSet<>(Comparator.comparing(Age::firstSeen).thenComparing(Age::id));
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

  void deferred(CustomerId id, Instant firstSeen) {
    if (!firstStarts.containsKey(id)) {
      byAge.add(waiting.computeIfAbsent(id, key -> new Age(firstSeen, id.value())));
    }
  }

  void admitted(String token, int capInForce) {
    admissions.putIfAbsent(token, new Admitted(admissions.size(), capInForce));
  }

  /** A start is out of order if more older customers wait than there are slots left. */
  void started(BuildInput ticket) {
    CustomerId id = ticket.customerId();
    firstStarts.putIfAbsent(id, clock.instant());
    holdingSlots.add(ticket.token());
    admitted(ticket.token(), cap);
    Optional.ofNullable(waiting.remove(id)).ifPresent(byAge::remove);
    int slotsLeft = Math.max(0, admission(ticket).cap() - holdingSlots.size());
    Set<Age> older = byAge.headSet(new Age(ticket.firstSeen(), ""));
    if (Iterables.size(Iterables.limit(older, slotsLeft + 1)) > slotsLeft) {
      outOfOrderStarts++;
    }
  }

  void calledTenant(BuildInput ticket) {
    Instant now = clock.instant();
    atWork.merge(
        ticket.token(),
        new Span(admission(ticket), now, now),
        (span, call) -> new Span(span.admitted(), span.first(), now));
  }

  void stopped(BuildInput ticket) {
    holdingSlots.remove(ticket.token());
  }

  void finished(CustomerId id) {
    finishes.putIfAbsent(id, clock.instant());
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
    return crowds().stream().mapToInt(Crowd::size).max().orElse(0);
  }

  int startsOverCap() {
    return (int) crowds().stream().filter(crowd -> crowd.size() > crowd.cap()).count();
  }

  /**
   * The runs at work as each one begins. Lowering the cap stops no build, so the cap that counts is
   * the one in force when the last of them was let in.
   */
  private List<Crowd> crowds() {
    PriorityQueue<Span> running = new PriorityQueue<>(Comparator.comparing(Span::last));
    NavigableSet<Admitted> admitted = new TreeSet<>(Comparator.comparing(Admitted::order));
    List<Crowd> crowds = new ArrayList<>();
    for (Span span : atWork.values().stream().sorted(Comparator.comparing(Span::first)).toList()) {
      while (!running.isEmpty() && running.element().last().isBefore(span.first())) {
        admitted.remove(running.remove().admitted());
      }
      running.add(span);
      admitted.add(span.admitted());
      crowds.add(new Crowd(running.size(), admitted.last().cap()));
    }
    return crowds;
  }

  private Admitted admission(BuildInput ticket) {
    return requireNonNull(admissions.get(ticket.token()));
  }
}
