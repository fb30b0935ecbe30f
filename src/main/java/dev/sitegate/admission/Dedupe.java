package dev.sitegate.admission;

import dev.sitegate.customer.Change;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.register.Applied;
import dev.sitegate.register.CustomerRecord;
import dev.sitegate.register.Wishes;
import java.util.Optional;

/**
 * What is known of a customer, which tells a request that still needs a build from one that has
 * been seen to.
 *
 * @param inTenant whether the tenant was asked, and has the finished site
 */
record Dedupe(Past past, Optional<CustomerRecord> record, boolean inTenant) {
  private static final Decision.Drop CLOSED =
      new Decision.Drop("the site is closed: only reopen changes that");

  /** Empty if the request goes on. */
  Optional<Decision.Drop> against(Ticket ticket) {
    CustomerRequest request = ticket.request();
    if (past.cancels(ticket.firstSeen())) {
      return dropIf(true, "an operator cancelled it");
    }
    if (request.asked().kind() != Change.Kind.BUILD) {
      return againstChange(ticket);
    }
    if (isOvertakenByClosing(request)) {
      return Optional.of(CLOSED);
    }
    return past.lastRun()
        .filter(run -> !missedReapply(run, ticket))
        .flatMap(run -> against(run, ticket))
        .or(
            () ->
                dropIf(inTenant && !request.reapply(), "the tenant already has the finished site"));
  }

  /** Not while a reopen waits, nor after one that stopped halfway. */
  boolean isClosed() {
    return record.filter(known -> known.state() == CustomerRecord.State.CLOSED).isPresent();
  }

  boolean isOvertakenByClosing(CustomerRequest request) {
    return request.asked().kind() == Change.Kind.BUILD
        && record.filter(known -> known.standing().closed()).isPresent();
  }

  boolean isBuilding() {
    return activeRun().isPresent();
  }

  Optional<Run> activeRun() {
    return past.lastRun().filter(Run::isActive);
  }

  private static Optional<Decision.Drop> against(Run run, Ticket ticket) {
    Outcome outcome = run.progress().outcome();
    if (outcome == null) {
      return Optional.of(Decision.Drop.BUILDING);
    }
    boolean newer = ticket.firstSeen().isAfter(run.updatedAt());
    return switch (outcome) {
      case YIELDED -> Optional.empty();
      case COMPLETED -> dropIf(!(newer && ticket.request().reapply()), "the site is finished");
      case FAILED, CANCELLED ->
          dropIf(!newer, "the build stopped after this message was first seen");
    };
  }

  /** Whether the register took in this reapply too late for the plan of the run that has ended. */
  private boolean missedReapply(Run run, Ticket ticket) {
    return ticket.request().reapply()
        && !run.isActive()
        && record.filter(known -> known.owes(ticket.whenSent())).isPresent()
        && !tookIn(run, ticket);
  }

  /** A change is judged by what builds have taken in, for one may have come during a build. */
  private Optional<Decision.Drop> againstChange(Ticket ticket) {
    Change.Kind kind = ticket.request().asked().kind();
    Optional<Wishes> applied = record.map(CustomerRecord::applied).map(Applied::wishes);
    if (applied.filter(wishes -> wishes.cover(ticket.request(), ticket.whenSent())).isPresent()) {
      return dropIf(true, "it has taken effect, or a later message has overtaken it");
    }
    // A closed site's owners can change, and closing it again takes whatever has been given since.
    boolean aboutAccess = kind == Change.Kind.OFFBOARD || !ticket.request().owners().isEmpty();
    if (isClosed()
        && !(aboutAccess && record.orElseThrow().site().url() != null)
        && record.orElseThrow().wanted().with(ticket.request(), ticket.whenSent(), true).closed()) {
      return Optional.of(CLOSED);
    }
    return dropIf(
            kind == Change.Kind.ROLLOUT && applied.isEmpty(),
            "a rollout is for finished sites alone")
        .or(
            () ->
                past.lastRun()
                    .filter(run -> !run.isActive() && tookIn(run, ticket))
                    .flatMap(run -> against(run, ticket)));
  }

  private boolean tookIn(Run run, Ticket ticket) {
    Optional<CustomerRecord.Building> planned = record.map(CustomerRecord::building);
    if (planned.filter(building -> building.token().equals(run.token())).isPresent()) {
      return planned.get().target().wishes().cover(ticket.request(), ticket.whenSent());
    }
    // With its record lost, a build is taken to have had every change that was waiting by then.
    // A record of another build is not lost: Durable's read lags behind it.
    return run.ticket().whenSent().isSameAs(ticket.whenSent())
        || (planned.isEmpty()
            && run.endedAs(Outcome.COMPLETED)
            && ticket.deferCount() > 0
            && ticket.firstSeen().isBefore(run.createdAt()));
  }

  private static Optional<Decision.Drop> dropIf(boolean drop, String reason) {
    return drop ? Optional.of(new Decision.Drop(reason)) : Optional.empty();
  }
}
