package dev.sitegate.admission;

import dev.sitegate.Event;
import dev.sitegate.Reasons;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.InvalidRequestException;
import dev.sitegate.customer.RequestParser;
import dev.sitegate.site.Templates;
import dev.sitegate.site.Tenant;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The path of a message: parse, dedupe, gate, then start or defer. */
public final class Admission {
  private final Templates templates;
  private final Dedupe dedupe;
  private final Gate gate;
  private final Rules rules;
  private final InstantSource clock;
  private final RandomGenerator random;
  private final Consumer<Event> log;

  public Admission(
      Templates templates,
      Tenant tenant,
      Gate gate,
      Rules rules,
      InstantSource clock,
      RandomGenerator random,
      Consumer<Event> log) {
    this.templates = templates;
    this.dedupe = new Dedupe(new FinishedSites(() -> tenant, gate, log));
    this.gate = gate;
    this.rules = rules;
    this.clock = clock;
    this.random = random;
    this.log = log;
  }

  /** Returns once the message may be completed. Throws only when the broker fails. */
  public void admit(Delivery delivery) {
    Ticket ticket;
    try {
      String token = Long.toHexString(random.nextLong());
      ticket =
          new Ticket(
              RequestParser.parse(delivery.body()),
              delivery.firstSeen(),
              delivery.deferCount(),
              token);
    } catch (InvalidRequestException e) {
      reject(delivery, e.customerId(), e.reason());
      return;
    }
    Decision decision;
    try {
      decision = decide(ticket, delivery);
    } catch (InvalidRequestException e) {
      reject(delivery, ticket.customerId(), e.reason());
      return;
    } catch (RuntimeException e) {
      // Redelivery is immediate, so throwing would let a brief outage use up the delivery count.
      decision = new Decision.TryAgain("the gate could not be checked: " + Reasons.of(e));
    }
    act(decision, ticket, delivery);
  }

  private Decision decide(Ticket ticket, Delivery delivery) {
    if (ticket.deferCount() == 0) {
      templates.check(ticket.request());
    }
    Past past = gate.past(ticket.customerId());
    Optional<Decision> duplicate = dedupe.check(ticket, past);
    if (!past.isBlank()) {
      gate.leave(ticket.customerId(), waiting -> Dedupe.against(past, waiting).isPresent());
    }
    Decision decision =
        duplicate.orElseGet(
            () -> {
              // The template may have changed while a clone slept, which matters only if it is
              // still needed.
              templates.check(ticket.request());
              return gate.enter(ticket, delivery.wakeUp());
            });
    // The build at work may be the very one that sent this message on its way out.
    return delivery.isRequeued() && decision.equals(Decision.Drop.BUILDING)
        ? new Decision.TryAgain("the build that yielded has not ended")
        : decision;
  }

  private void act(Decision decision, Ticket ticket, Delivery delivery) {
    CustomerId id = ticket.customerId();
    Instant seen = ticket.firstSeen();
    double waited = Event.seconds(seen, clock.instant());
    int deferrals = ticket.deferCount();
    if (decision instanceof Decision.Started started) {
      log.accept(
          new Event.Started(
              id, id.instanceId(), seen, waited, deferrals, started.active(), started.cap()));
    } else if (decision instanceof Decision.Drop drop) {
      log.accept(new Event.Duplicate(id, id.instanceId(), seen, deferrals, drop.reason()));
    } else if (delivery.wakeUp() > 0) {
      // A wake-up never joins the ladder: its customer has a clone there already.
      if (decision instanceof Decision.TryAgain again) {
        log.accept(new Event.Warning(id, id.instanceId(), "wake-up", again.reason()));
      }
    } else if (decision instanceof Decision.Wait wait) {
      double delay = defer(delivery, deferrals);
      log.accept(
          new Event.Deferred(
              id, seen, waited, deferrals + 1, delay, wait.active(), wait.cap(), wait.reason()));
    } else if (decision instanceof Decision.TryAgain again) {
      double delay = defer(delivery, 0);
      log.accept(
          new Event.Deferred(
              id, seen, waited, deferrals + 1, delay, null, rules.cap(), again.reason()));
    }
  }

  private double defer(Delivery delivery, int rung) {
    Duration delay = rules.deferral().delay(rung, random);
    delivery.defer(delay);
    return Event.seconds(delay);
  }

  private void reject(Delivery delivery, @Nullable CustomerId id, String reason) {
    delivery.reject(reason);
    log.accept(new Event.Rejected(id, delivery.messageId(), reason));
    if (id != null && delivery.wakeUp() > 0) {
      try {
        // Its template changed while it waited. Left at the head, it would hold up the line.
        gate.leave(id, waiting -> true);
      } catch (RuntimeException e) {
        // The next sweep wakes it again.
      }
    }
  }
}
