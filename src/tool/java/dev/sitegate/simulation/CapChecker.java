package dev.sitegate.simulation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.TreeMultiset;
import dev.sitegate.gate.BuildInput;
import dev.sitegate.message.CustomerId;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.TreeMap;

/** Checks the builds at work, from their first tenant call to their last, against the cap (G6). */
final class CapChecker {
  /** A run was let in at some time between these two. */
  private record Admission(Instant from, Instant to) {}

  private record Span(CustomerId id, Admission admitted, Instant first, Instant last) {}

  /** The most builds at work at once, and how many began beyond the cap. */
  record Verdict(int peakActive, int startsOverCap) {}

  private final Violations violations;
  private final VirtualTime time;
  private final NavigableMap<Instant, Integer> caps = new TreeMap<>();
  private final Map<String, Admission> admissions = new HashMap<>();
  private final Map<String, Span> spans = new LinkedHashMap<>();
  private Instant lastWipe = Instant.MIN;

  CapChecker(Violations violations, VirtualTime time, int cap) {
    this.violations = violations;
    this.time = time;
    caps.put(Instant.MIN, cap);
  }

  /** It is 0 while admission is paused. */
  void capInForce(int cap) {
    if (cap != cap()) {
      caps.put(time.instant(), cap);
    }
  }

  int cap() {
    return caps.lastEntry().getValue();
  }

  int highestCap(Instant from, Instant to) {
    return Collections.max(caps.subMap(caps.lowerKey(from), true, to, true).values());
  }

  void started(BuildInput ticket) {
    admissions.put(ticket.token(), new Admission(time.taskBegan(), time.instant()));
  }

  void tableWiped() {
    lastWipe = time.instant();
  }

  /** A run that started before the table was lost has no slot, and must have noticed. */
  void slotConfirmed(BuildInput ticket) {
    if (requireNonNull(admissions.get(ticket.token())).to().isBefore(lastWipe)
        && time.taskBegan().isAfter(lastWipe)) {
      violations.add(Guarantee.G6, ticket.customerId() + " went on without a slot");
    }
  }

  void atWork(BuildInput ticket) {
    Instant now = time.instant();
    Admission admitted = requireNonNull(admissions.get(ticket.token()));
    spans.merge(
        ticket.token(),
        new Span(ticket.customerId(), admitted, now, now),
        (span, call) -> new Span(span.id(), admitted, span.first(), now));
  }

  /**
   * Counts the runs at work as each one begins. Lowering the cap stops no build, so the cap that
   * counts is the one in force when the last of them was let in.
   */
  Verdict check() {
    PriorityQueue<Span> running = new PriorityQueue<>(Comparator.comparing(Span::last));
    TreeMultiset<Instant> from = TreeMultiset.create();
    TreeMultiset<Instant> to = TreeMultiset.create();
    int peak = 0;
    int over = 0;
    for (Span span : spans.values()) {
      while (!running.isEmpty() && running.element().last().isBefore(span.first())) {
        Admission gone = running.remove().admitted();
        from.remove(gone.from());
        to.remove(gone.to());
      }
      running.add(span);
      from.add(span.admitted().from());
      to.add(span.admitted().to());
      peak = Math.max(peak, running.size());
      int cap = highestCap(from.elementSet().last(), to.elementSet().last());
      if (running.size() > cap) {
        over++;
        violations.add(
            Guarantee.G6,
            "%s made %d builds at work under a cap of %d".formatted(span.id(), running.size(), cap),
            span.first());
      }
    }
    return new Verdict(peak, over);
  }
}
