package dev.sitegate.admission.operations;

import dev.sitegate.admission.FinishedSites;
import dev.sitegate.admission.Outcome;
import dev.sitegate.admission.Past;
import dev.sitegate.admission.Rules;
import dev.sitegate.admission.Run;
import dev.sitegate.admission.Runs;
import dev.sitegate.admission.line.Backlog;
import dev.sitegate.admission.line.Line;
import dev.sitegate.admission.line.Waiter;
import dev.sitegate.audit.AuditEntry;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.register.CustomerRecord;
import dev.sitegate.register.Register;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Finds where one customer stands, from its build, the line, the register or the tenant. */
final class CustomerLookup {
  private final Optional<Line> line;
  private final Runs runs;
  private final FinishedSites finishedSites;
  private final Register register;
  private final Rules rules;
  private final InstantSource clock;

  CustomerLookup(
      Optional<Line> line,
      Runs runs,
      FinishedSites finishedSites,
      Register register,
      Rules rules,
      InstantSource clock) {
    this.line = line;
    this.runs = runs;
    this.finishedSites = finishedSites;
    this.register = register;
    this.rules = rules;
    this.clock = clock;
  }

  CustomerView find(CustomerId id) {
    // The line is read first: a customer who starts just now is then seen in one or the other.
    Optional<Waiter> waiter = line.flatMap(shown -> shown.store().find(id));
    Past past = runs.past(id);
    Optional<CustomerRecord> record = register.find(id);
    Optional<CustomerView> view = fromRunOrLine(past, waiter, record);
    if (record.isPresent()) {
      return view.isPresent() ? view.get().with(record.get()) : CustomerView.of(record.get());
    }
    return view.orElseGet(() -> withoutRun(id, past));
  }

  CustomerStory story(CustomerId id, List<AuditEntry> actions) {
    return register
        .find(id)
        .map(record -> CustomerStory.of(record, actions))
        .orElseGet(() -> CustomerStory.of(runs.past(id).lastRun(), actions));
  }

  private Optional<CustomerView> fromRunOrLine(
      Past past, Optional<Waiter> waiter, Optional<CustomerRecord> record) {
    Optional<Run> run = past.lastRun();
    if (run.filter(Run::isActive).isPresent()) {
      return run.map(active -> CustomerView.of(active, active.isStuck(rules, clock.instant())));
    }
    if (waiter.isPresent() && !past.cancels(waiter.get().firstSeen())) {
      return waiter.map(this::waiting);
    }
    return run.filter(last -> record.isEmpty() || !hasMovedOn(record.get(), last))
        .map(CustomerView::of);
  }

  private CustomerView withoutRun(CustomerId id, Past past) {
    if (past.cancelledAt().isPresent()) {
      return CustomerView.withoutRun(id, CustomerView.State.CANCELLED, past.cancelledAt().get());
    }
    if (finishedSites.include(id)) {
      return CustomerView.withoutRun(id, CustomerView.State.DONE, null);
    }
    throw new RefusedException(
        RefusedException.Kind.UNKNOWN,
        "No customer has the ID \"%s\". IDs are case-sensitive. Its message may be on its way or rejected%s."
            .formatted(id, line.isEmpty() ? ", or waiting: seeing who waits needs the line" : ""));
  }

  /** The record has the last word, and a run that agrees with it adds the details. */
  private static boolean hasMovedOn(CustomerRecord record, Run run) {
    return switch (record.state()) {
      case BUILDING -> false;
      case WAITING -> run.progress().resumption().isEmpty();
      case DONE, CLOSED -> !run.endedAs(Outcome.COMPLETED);
      case FAILED -> !run.endedAs(Outcome.FAILED);
      case CANCELLED -> !run.endedAs(Outcome.CANCELLED);
    };
  }

  private CustomerView waiting(Waiter waiter) {
    Line shown = line.orElseThrow();
    Backlog ahead = shown.store().backlogBefore(waiter.place().sortKey());
    return CustomerView.waiting(
        waiter.place(),
        ahead.size() + 1,
        waiter.obstacle() == null
            ? new Forecast(shown.store().state().state(), rules, clock.instant()).start(ahead)
            : null);
  }
}
