package dev.sitegate.admission;

import dev.sitegate.Event;
import dev.sitegate.Reasons;
import dev.sitegate.customer.Change;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.InvalidRequestException;
import dev.sitegate.customer.RequestParser;
import dev.sitegate.register.CustomerRecord;
import dev.sitegate.site.FinishedSite;
import dev.sitegate.site.Tenant;
import dev.sitegate.site.template.Templates;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.random.RandomGenerator;

/** The path of a message: parse, dedupe, gate, then start or defer. */
public final class Admission {
  private static final Logger LOG = Logger.getLogger(Admission.class.getName());

  private final Registrar registrar;
  private final Intake intake;
  private final FinishedSites finishedSites;
  private final Gate gate;
  private final Settlement settlement;
  private final RandomGenerator random;

  public Admission(
      Templates templates,
      Tenant tenant,
      Gate gate,
      Rules rules,
      InstantSource clock,
      RandomGenerator random,
      Consumer<Event> log) {
    this(Registrar.none(templates, tenant, clock), tenant, gate, rules, clock, random, log);
  }

  public Admission(
      Registrar registrar,
      Tenant tenant,
      Gate gate,
      Rules rules,
      InstantSource clock,
      RandomGenerator random,
      Consumer<Event> log) {
    this.registrar = registrar;
    this.intake = registrar.intake();
    this.finishedSites = new FinishedSites(() -> tenant, gate, log);
    this.gate = gate;
    this.settlement = new Settlement(intake, rules, clock, random, log);
    this.random = random;
  }

  /** Returns once the message may be completed. Throws only when the broker fails. */
  public void admit(Delivery delivery) {
    Ticket ticket;
    try {
      ticket = parse(delivery);
    } catch (InvalidRequestException e) {
      settlement.reject(delivery, e.customerId(), e.reason());
      return;
    }
    MessageKind kind = kindOf(delivery, ticket);
    Decision decision;
    try {
      decision = decide(ticket, kind);
    } catch (InvalidRequestException e) {
      settlement.reject(delivery, ticket.customerId(), e.reason());
      withdraw(ticket, kind, e.reason());
      return;
    } catch (RuntimeException e) {
      // Redelivery is immediate, so throwing would let a brief outage use up the delivery count.
      LOG.log(Level.WARNING, "The gate could not be checked", e);
      decision = new Decision.TryAgain("the gate could not be checked: " + Reasons.of(e));
    }
    settlement.act(decision, ticket, kind, delivery);
  }

  private Decision decide(Ticket ticket, MessageKind kind) {
    if (kind instanceof MessageKind.First && !leansOnTheSite(ticket)) {
      obstacleTo(ticket, Optional.empty()); // So that a bad message is rejected even in an outage.
    }
    Dedupe known = lookUp(ticket, kind);
    if (!known.past().isBlank()
        || known.record().filter(it -> it.hasSite() || it.wanted().closed()).isPresent()) {
      gate.line()
          .ifPresent(
              line ->
                  line.leave(ticket.customerId(), waiting -> known.against(waiting).isPresent()));
    }
    Optional<Decision.Drop> duplicate = known.against(ticket);
    if (duplicate.isEmpty() && kind instanceof MessageKind.First && isEarly(ticket, known)) {
      return new Decision.TryAgain("the customer's first message may be on its way");
    }
    if (duplicate.isEmpty()) {
      return turnAway(ticket, known)
          .orElseGet(() -> enter(known.past().newestOf(ticket), kind, known));
    }
    return drop(ticket, kind, known, duplicate.get());
  }

  private Decision drop(Ticket ticket, MessageKind kind, Dedupe before, Decision.Drop drop) {
    Dedupe known = intake.dropped(ticket, before, drop);
    if (known.isClosed() && lookUp(ticket, kind).against(ticket).isEmpty()) {
      return new Decision.TryAgain("another message began to reopen the site meanwhile");
    }
    LooseEnd looseEnd = LooseEnd.of(ticket, known);
    if (looseEnd == LooseEnd.MISSED_BY_BUILD) {
      return new Decision.TryAgain("it is judged again after the build that is at work");
    }
    // A retry that waits is owed its result as the same message.
    if (looseEnd != LooseEnd.NONE && !isInLine(ticket)) {
      if (looseEnd == LooseEnd.HALF_CANCELLED) {
        registrar.cancelled(ticket.customerId(), known.past().cancelledAt().orElseThrow());
      } else {
        intake.letGo(ticket, known.record().orElseThrow());
      }
    }
    if (kind instanceof MessageKind.First) {
      registrar.rollouts().dropped(ticket.request(), ticket.whenSent());
    }
    // The build at work may be the very one that sent this message on its way out.
    return kind instanceof MessageKind.Requeued && drop.stillBuilding()
        ? new Decision.TryAgain("the build that yielded has not ended")
        : drop;
  }

  /**
   * The template may have changed while a clone slept, which matters only if it is still needed.
   */
  private Decision enter(Ticket ticket, MessageKind kind, Dedupe known) {
    Optional<String> obstacle = obstacleTo(ticket, known.record());
    if (known.isBuilding()) {
      intake.accept(ticket, known.record(), CustomerRecord.State.BUILDING);
      return new Decision.TryAgain("it runs after the build that is at work");
    }
    Ticket accepted = intake.accept(ticket, known.record(), CustomerRecord.State.WAITING);
    if (obstacle.isEmpty()) {
      return gate.enter(known.past().resumedBy(accepted), kind);
    }
    gate.line().ifPresent(line -> line.setAside(accepted, obstacle.get()));
    return new Decision.SetAside(obstacle.get());
  }

  /** Empty unless the message belongs to a rollout that has stopped. */
  private Optional<Decision> turnAway(Ticket ticket, Dedupe known) {
    Optional<String> why =
        known.isBuilding()
            ? Optional.empty()
            : registrar
                .rollouts()
                .turnAway(ticket.request(), ticket.whenSent(), ticket.firstSeen());
    why.ifPresent(reason -> leaveLine(ticket));
    return why.map(Decision.Drop::new);
  }

  private boolean isInLine(Ticket ticket) {
    return gate.line().filter(line -> line.isWaiting(ticket)).isPresent();
  }

  private void leaveLine(Ticket ticket) {
    gate.line()
        .ifPresent(
            line ->
                line.leave(
                    ticket.customerId(), waiting -> waiting.request().equals(ticket.request())));
  }

  private Dedupe lookUp(Ticket ticket, MessageKind kind) {
    CustomerId id = ticket.customerId();
    Past past = gate.past(id);
    Optional<CustomerRecord> record = registrar.recordOf(id, past);
    Optional<FinishedSite> site = Optional.empty();
    if (Intake.isPartial(ticket.request())) {
      site = record.isEmpty() ? finishedSites.find(id) : site;
    } else if (kind instanceof MessageKind.First && past.lastRun().isEmpty()) {
      // Only on first sight: a backlog of clones would spend the budget that the gate protects.
      site = finishedSites.findIfAble(id);
    }
    return new Dedupe(past, site.map(registrar::enter).or(() -> record), site.isPresent());
  }

  /** Messages are handled side by side, so a change can be seen before the one that it changes. */
  private boolean isEarly(Ticket ticket, Dedupe known) {
    Change.Kind kind = ticket.request().asked().kind();
    boolean canBuild =
        kind == Change.Kind.BUILD
            || (kind == Change.Kind.UPDATE && !ticket.request().name().isEmpty());
    return !canBuild && known.record().isEmpty() && registrar.register().isKept();
  }

  private static boolean leansOnTheSite(Ticket ticket) {
    return ticket.request().reapply() || Intake.isPartial(ticket.request());
  }

  private Ticket parse(Delivery delivery) {
    String token = Long.toHexString(random.nextLong());
    return new Ticket(
        RequestParser.parse(delivery.body()),
        delivery.firstSeen(),
        delivery.deferCount(),
        token,
        delivery.sent());
  }

  /** A wake-up leaves no clone, so it counts as one only if its request is known to have one. */
  private MessageKind kindOf(Delivery delivery, Ticket ticket) {
    MessageKind kind = MessageKind.of(delivery);
    try {
      if (!(kind instanceof MessageKind.WakeUp) || isInLine(ticket)) {
        return kind;
      }
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, "A wake-up could not be checked against the line", e);
    }
    return new MessageKind.Clone();
  }

  /** What is wrong with its template. Throws if the fault is the request's own. */
  private Optional<String> obstacleTo(Ticket ticket, Optional<CustomerRecord> record) {
    try {
      intake.check(ticket, record);
      return Optional.empty();
    } catch (IllegalStateException broken) {
      return Optional.of(Reasons.of(broken));
    }
  }

  /** Its template changed while it waited. Left in line, it would come to hold up the others. */
  private void withdraw(Ticket rejected, MessageKind kind, String reason) {
    try {
      if (!(kind instanceof MessageKind.First)) {
        intake.withdraw(rejected, reason);
        leaveLine(rejected);
      }
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, "A rejected request keeps its place until it is next woken", e);
    }
  }
}
