package dev.sitegate.admission;

import dev.sitegate.customer.Change;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.customer.InvalidRequestException;
import dev.sitegate.customer.Sent;
import dev.sitegate.register.CustomerRecord;
import dev.sitegate.register.Lifecycle;
import dev.sitegate.register.Register;
import dev.sitegate.register.Result;
import dev.sitegate.register.Wishes;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes messages into the register: checks each, adds it to its customer's record, or tells its
 * publisher that it is rejected. Any call may be repeated, and any may throw.
 */
final class Intake {
  private final Register register;
  private final Lifecycle lifecycle;
  private final Consumer<Result> results;
  private final InstantSource clock;

  Intake(Register register, Lifecycle lifecycle, Consumer<Result> results, InstantSource clock) {
    this.register = register;
    this.lifecycle = lifecycle;
    this.results = results;
    this.clock = clock;
  }

  /** Throws as {@link Lifecycle#check} does, unless the message can be added to the record. */
  void check(Ticket ticket, Optional<CustomerRecord> record) {
    CustomerRecord known =
        record.orElseGet(() -> CustomerRecord.blank(ticket.customerId(), clock.instant()));
    CustomerRecord next = folded(known, ticket, null);
    Wishes wanted = next.wanted();
    if (!register.isKept() && ticket.request().asked().kind() != Change.Kind.BUILD) {
      throw new InvalidRequestException(
          ticket.request().asked().kind().key()
              + " needs the register, and SITEGATE_POLICY is ladder: set it to line");
    }
    Change.Kind kind = ticket.request().asked().kind();
    if (record.isEmpty() && (kind == Change.Kind.OFFBOARD || kind == Change.Kind.REOPEN)) {
      throw new InvalidRequestException(
          "the customer has no site to %s: check customerId".formatted(kind.key()));
    }
    if (wanted.request().name().isEmpty() && !wanted.closed()) {
      throw new InvalidRequestException(
          "name is missing, and the customer has no site yet: add it");
    }
    lifecycle.check(next);
  }

  /**
   * Adds the message to the customer's record, and gives the ticket that its build is to have.
   *
   * @param next null if no build is to come of it
   */
  Ticket accept(
      Ticket ticket, Optional<CustomerRecord> record, CustomerRecord.@Nullable State next) {
    CustomerRecord known =
        record.orElseGet(() -> CustomerRecord.blank(ticket.customerId(), clock.instant()));
    Ticket named =
        ticket.with(
            Caption.ofChange(
                ticket.request(), known, lifecycle.onlyTakesAway(folded(known, ticket, next))));
    if (record.isPresent() && folded(known, ticket, next).equals(known)) {
      return named;
    }
    CustomerRecord after = register.change(known, latest -> folded(latest, ticket, next));
    // With no register, what a reapply leaves out has to travel in its ticket.
    return register.isKept() || !ticket.request().reapply()
        ? named
        : new Ticket(
            Lifecycle.asReapply(after),
            ticket.firstSeen(),
            ticket.deferCount(),
            ticket.token(),
            ticket.sent());
  }

  /**
   * A message that starts no build may still matter to one, or deserve a refusal. Gives what is
   * known after that.
   */
  Dedupe dropped(Ticket ticket, Dedupe known, Decision.Drop drop) {
    Change change = ticket.request().asked();
    String url = change.adoptSiteUrl();
    if (url != null) {
      known.record().filter(CustomerRecord::hasSite).ifPresent(it -> Lifecycle.checkIsOwn(url, it));
    }
    // Messages of one batch are handled side by side, so a later one may have got here first.
    boolean overtaken =
        drop.stillBuilding()
            && known.past().lastRun().orElseThrow().ticket().whenSent().isAfter(ticket.whenSent());
    // An offboard is kept too, so that a reopen that was sent before it and comes late is
    // outranked.
    boolean kept = change.kind() == Change.Kind.UPDATE || change.kind() == Change.Kind.OFFBOARD;
    if (overtaken && known.record().filter(it -> addsTo(it, ticket)).isPresent()) {
      accept(ticket, known.record(), CustomerRecord.State.BUILDING);
      return new Dedupe(known.past(), register.find(ticket.customerId()), known.inTenant());
    }
    if (overtaken || (kept && known.isClosed())) {
      accept(ticket, known.record(), null);
    }
    return known;
  }

  private boolean addsTo(CustomerRecord record, Ticket ticket) {
    return !folded(record, ticket, null).wanted().request().equals(record.wanted().request());
  }

  /** The record is to wait no longer for a message that has been dropped. */
  void letGo(Ticket ticket, CustomerRecord record) {
    register.change(record, latest -> latest.without(ticket.whenSent()));
  }

  void rejected(Delivery delivery, @Nullable CustomerId id, String reason) {
    Sent sent = delivery.sent();
    CustomerRecord.Findings why = new CustomerRecord.Findings(null, null, reason, List.of());
    results.accept(
        new Result(
            Result.idOf(sent.at(), sent.sequence(), Result.Kind.REJECTED),
            Result.Kind.REJECTED,
            clock.instant(),
            id,
            sent.correlationId(),
            why,
            false,
            false));
  }

  /** A request that had been accepted has now been rejected, as its template has changed. */
  void withdraw(Ticket ticket, String reason) {
    Sent sent = ticket.whenSent();
    Optional<CustomerRecord> record = register.find(ticket.customerId());
    if (record.isEmpty() || !record.get().owes(sent)) {
      return;
    }
    CustomerRecord.Findings why = new CustomerRecord.Findings(null, null, reason, List.of());
    register.change(
        record.get(),
        latest ->
            latest.ended(CustomerRecord.State.FAILED, null, why, List.of(sent), clock.instant()));
  }

  /** Whether it relies on what earlier messages have said. */
  static boolean isPartial(CustomerRequest request) {
    return request.asked().kind() != Change.Kind.BUILD || !request.asked().leftOut().isEmpty();
  }

  CustomerRecord folded(CustomerRecord record, Ticket ticket, CustomerRecord.@Nullable State next) {
    return record.with(
        new CustomerRecord.Asked(ticket.request(), ticket.whenSent()), next, clock.instant());
  }

  /** For a build whose message the register has lost, or never had. */
  CustomerRecord firstRecord(Ticket ticket) {
    return folded(
        CustomerRecord.blank(ticket.customerId(), clock.instant()),
        ticket,
        CustomerRecord.State.BUILDING);
  }
}
