package dev.sitegate.admission;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sitegate.customer.Sent;
import dev.sitegate.register.Applied;
import dev.sitegate.register.CustomerRecord;
import dev.sitegate.register.Lifecycle;
import dev.sitegate.register.Register;
import dev.sitegate.register.Result;
import dev.sitegate.register.RolloutTracker;
import dev.sitegate.register.Wishes;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Records in the register how builds ended, and tells their publishers. */
final class BuildEndings {
  private final Register register;
  private final Lifecycle lifecycle;
  private final Intake intake;
  private final Consumer<Result> results;
  private final RolloutTracker rollouts;
  private final InstantSource clock;

  BuildEndings(
      Register register,
      Lifecycle lifecycle,
      Intake intake,
      Consumer<Result> results,
      RolloutTracker rollouts,
      InstantSource clock) {
    this.register = register;
    this.lifecycle = lifecycle;
    this.intake = intake;
    this.results = results;
    this.rollouts = rollouts;
    this.clock = clock;
  }

  void ended(Run run) {
    Outcome outcome = requireNonNull(run.progress().outcome());
    Ticket ticket = run.ticket();
    // A partial request tells too little of the site to make a lost record from.
    boolean lost =
        Intake.isPartial(ticket.request()) && register.find(ticket.customerId()).isEmpty();
    Register kept = lost ? new Register(Optional.empty()) : register;
    CustomerRecord first = intake.firstRecord(ticket);
    List<Result> told =
        resultsOf(run, outcome, after(run, outcome, kept.find(ticket.customerId()).orElse(first)));
    // They are sent first, so that a record which says that a build has ended owes none of them.
    told.forEach(results);
    kept.change(first, latest -> after(run, outcome, latest));
    told.forEach(rollouts::count);
  }

  /** A build at work answers its own messages when it stops, and not those that wait behind it. */
  void cancelled(CustomerRecord record, Instant at) {
    CustomerRecord.Building building = record.building();
    List<Sent> atWork =
        record.state() == CustomerRecord.State.BUILDING && building != null
            ? building.askers()
            : List.of();
    List<Sent> waiting =
        record.askers().stream()
            .filter(asker -> !asker.at().isAfter(at) && atWork.stream().noneMatch(asker::isSameAs))
            .toList();
    if (waiting.isEmpty() && !atWork.isEmpty()) {
      return;
    }
    CustomerRecord.Findings site =
        new CustomerRecord.Findings(
            record.site().groupId(), record.site().url(), null, record.site().warnings());
    waiting.stream()
        .map(asker -> Result.cancelled(record, asker, null, clock.instant()))
        .forEach(results.andThen(rollouts::count));
    register.change(
        record,
        latest ->
            latest.ended(CustomerRecord.State.CANCELLED, null, site, waiting, clock.instant()));
  }

  /** The record that a run would have left, for one that the register never saw. */
  CustomerRecord recordLeftBy(Run run) {
    CustomerRecord first = intake.firstRecord(run.ticket());
    Outcome outcome = run.progress().outcome();
    if (outcome == null || outcome == Outcome.YIELDED) {
      return first;
    }
    Applied target = outcome == Outcome.COMPLETED ? assumed(run, first.wanted()) : null;
    return first.ended(
        stateAfter(outcome), target, findingsOf(run), first.askers(), run.updatedAt());
  }

  private CustomerRecord after(Run run, Outcome outcome, CustomerRecord latest) {
    CustomerRecord.Building building = latest.building();
    boolean own = building != null && building.token().equals(run.token());
    if (building != null && !own && building.since().isAfter(run.createdAt())) {
      return latest; // It was evicted, and a later build has taken over.
    }
    Applied target = null;
    if (outcome == Outcome.COMPLETED) {
      target = own ? requireNonNull(building).target() : assumed(run, knownToHave(run, latest));
    }
    List<Sent> answered = outcome == Outcome.YIELDED ? List.of() : askersOf(run, latest);
    // A record made anew during the build may want what the build's own message has overtaken.
    CustomerRecord whole =
        own || target == null ? latest : intake.folded(latest, run.ticket(), null);
    return whole.ended(stateAfter(outcome), target, findingsOf(run), answered, run.updatedAt());
  }

  private static List<Result> resultsOf(Run run, Outcome outcome, CustomerRecord record) {
    if (outcome == Outcome.YIELDED) {
      return List.of();
    }
    Result.Kind kind = Result.Kind.valueOf(outcome.name());
    CustomerRecord.Findings found = findingsOf(run);
    return askersOf(run, record).stream()
        .map(asker -> Result.of(record, asker, kind, run.token(), found, run.updatedAt()))
        .toList();
  }

  /** What a run that completed is taken to have applied, when its plan is not on record. */
  private Applied assumed(Run run, Wishes wishes) {
    Progress.Learnt learnt = run.progress().learnt();
    // Whichever message started it, a build that found no group has closed a customer with no site.
    return learnt != null && learnt.groupId() == null
        ? Applied.assumed(
            new Wishes(wishes.request(), true, wishes.stamps()), List.of(), List.of(), null, null)
        : lifecycle.assumed(wishes);
  }

  /** With its plan lost, a run must not be taken to have had the changes that came meanwhile. */
  private Wishes knownToHave(Run run, CustomerRecord record) {
    Applied applied = record.applied();
    CustomerRecord before =
        applied == null
            ? CustomerRecord.blank(record.customerId(), clock.instant())
            : CustomerRecord.finished(applied, record.site(), clock.instant());
    return intake.folded(before, run.ticket(), null).wanted();
  }

  /** The messages that the run was planned from or, if it never was, the one that started it. */
  private static List<Sent> askersOf(Run run, CustomerRecord record) {
    CustomerRecord.Building building = record.building();
    return building != null && building.token().equals(run.token()) && !building.askers().isEmpty()
        ? building.askers()
        : List.of(run.ticket().whenSent());
  }

  private static CustomerRecord.Findings findingsOf(Run run) {
    Progress progress = run.progress();
    Progress.Learnt learnt = requireNonNullElse(progress.learnt(), Progress.Learnt.NOTHING);
    return new CustomerRecord.Findings(
        learnt.groupId(), progress.siteUrl(), progress.reason(), learnt.warnings());
  }

  private static CustomerRecord.State stateAfter(Outcome outcome) {
    return switch (outcome) {
      case COMPLETED -> CustomerRecord.State.DONE;
      case FAILED -> CustomerRecord.State.FAILED;
      case CANCELLED -> CustomerRecord.State.CANCELLED;
      case YIELDED -> CustomerRecord.State.WAITING;
    };
  }
}
