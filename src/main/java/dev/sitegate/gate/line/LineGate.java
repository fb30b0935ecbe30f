package dev.sitegate.gate.line;

import static java.util.Objects.requireNonNull;

import dev.sitegate.Reasons;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Edit;
import dev.sitegate.customer.RecordDraft;
import dev.sitegate.customer.Ruling;
import dev.sitegate.gate.BuildInput;
import dev.sitegate.gate.Builds;
import dev.sitegate.gate.Caption;
import dev.sitegate.gate.Decision;
import dev.sitegate.gate.FinishedSites;
import dev.sitegate.gate.Gate;
import dev.sitegate.gate.LastBuild;
import dev.sitegate.gate.MessageKind;
import dev.sitegate.gate.Registrar;
import dev.sitegate.gate.Run;
import dev.sitegate.gate.Runs;
import dev.sitegate.message.CustomerId;
import dev.sitegate.site.TenantException;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Lets the customer's record decide what a message means, and takes one that needs a build to the
 * line.
 */
public final class LineGate implements Gate {
  private static final Logger LOG = Logger.getLogger(LineGate.class.getName());

  private final Line line;
  private final Runs runs;
  private final Starter starter;
  private final Registrar registrar;
  private final FinishedSites finishedSites;
  private final ToIntFunction<CustomerRecord> price;

  /** {@code price} gives the SharePoint units that a record's build will spend. */
  public LineGate(
      Line line,
      Builds builds,
      Runs runs,
      Registrar registrar,
      FinishedSites finishedSites,
      ToIntFunction<CustomerRecord> price) {
    this.price = price;
    this.line = line;
    this.runs = runs;
    this.starter = new Starter(line, builds);
    this.registrar = registrar;
    this.finishedSites = finishedSites;
  }

  /**
   * Any sender can call a message a wake-up. It leaves no clone only if its request is known to
   * have one.
   */
  @Override
  public Decision admit(BuildInput input, MessageKind kind) {
    registrar.checkAtFirstSight(input, kind);
    if (!(kind instanceof MessageKind.WakeUp)) {
      return decide(input, kind);
    }
    if (!line.waiters().isWaiting(input)) {
      return decide(input, new MessageKind.Clone());
    }
    try {
      Decision decision = decide(input, kind);
      return decision instanceof Decision.Wait ? new Decision.LeftToClone(null) : decision;
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, "A wake-up could not be carried out", e);
      return new Decision.LeftToClone("the gate could not be checked: " + Reasons.of(e));
    }
  }

  private Decision decide(BuildInput input, MessageKind kind) {
    CustomerId id = input.customerId();
    LastBuild past = runs.past(id);
    Optional<Run> atWork = past.lastRun().filter(Run::isActive);
    if (kind instanceof MessageKind.Requeued && atWork.isPresent()) {
      // The build at work may be the very one that sent this message on its way out.
      return new Decision.TryAgain("the build that yielded has not ended");
    }
    CustomerRecord known = registrar.recordOf(id, past.lastRun());
    UnaryOperator<CustomerRecord> lookedUp = lookUp(input, kind, known);
    // Messages are handled side by side, so a change can be seen before the one that it changes.
    if (kind instanceof MessageKind.First
        && !input.request().isOrdinary()
        && lookedUp.apply(known).unknown()) {
      return new Decision.TryAgain("the customer's first message may be on its way");
    }
    Ruling ruling = rule(input, known, lookedUp, past);
    CustomerRecord record = ruling.record();
    if (past.cancelledAt().isPresent()) {
      line.leave(id, waiter -> past.cancels(waiter.firstSeen()));
    }

    Optional<BuildInput> next =
        record.newestOwed().map(edit -> input.carrying(edit, captionOf(edit, record)));
    if (next.isEmpty() && (ruling.verdict() != Ruling.Verdict.LATER)) {
      line.leave(id, waiter -> judge(waiter.edit(), record, past).record().newestOwed().isEmpty());
    }
    // A place is the customer's, so its wake-up starts what else is pending.
    boolean forOthers = kind instanceof MessageKind.WakeUp && next.isPresent() && atWork.isEmpty();
    return switch (ruling.verdict()) {
      case LATER -> new Decision.TryAgain(ruling.reason());
      case REJECT -> {
        if (forOthers) {
          start(past.resumedBy(next.get()), kind, record);
        }
        yield new Decision.Reject(ruling.reason(), true);
      }
      case DROP ->
          forOthers
              ? start(past.resumedBy(next.get()), kind, record)
              : new Decision.Drop(ruling.reason());
      case BLOCKED ->
          atWork.isPresent()
              ? behind(atWork.get(), input, kind)
              : setAside(next.orElse(input), ruling.reason());
      case BUILD -> {
        if (atWork.isPresent()) {
          yield behind(atWork.get(), input, kind);
        }
        BuildInput newest = next.orElse(input);
        Decision decision = start(past.resumedBy(newest), kind, record);
        boolean unheld =
            !(kind instanceof MessageKind.WakeUp) && !newest.whenSent().isSameAs(input.whenSent());
        yield decision instanceof Decision.Started it && unheld
            ? new Decision.Started(it.active(), it.cap(), true)
            : decision;
      }
    };
  }

  /**
   * A clone for a new site does not ask, since a backlog would spend the budget. Its build does.
   */
  private UnaryOperator<CustomerRecord> lookUp(
      BuildInput input, MessageKind kind, CustomerRecord known) {
    if (!input.request().isOrdinary()) {
      return registrar.lookUp(known, finishedSites);
    }
    try {
      return kind instanceof MessageKind.First
          ? registrar.lookUp(known, finishedSites)
          : UnaryOperator.identity();
    } catch (TenantException logged) {
      return UnaryOperator.identity();
    }
  }

  private Ruling rule(
      BuildInput input,
      CustomerRecord known,
      UnaryOperator<CustomerRecord> lookedUp,
      LastBuild past) {
    AtomicReference<Ruling> ruling = new AtomicReference<>();
    registrar.change(
        known,
        latest -> {
          ruling.set(judge(input.edit(), lookedUp.apply(latest), past));
          return requireNonNull(ruling.get()).record();
        });
    return requireNonNull(ruling.get());
  }

  private Ruling judge(Edit message, CustomerRecord record, LastBuild past) {
    Instant now = line.clock().instant();
    Ruling.Facts facts =
        new Ruling.Facts(
            now,
            past.lastRun().filter(Run::isActive).isPresent(),
            Optional.ofNullable(message.request().asked().rollout())
                .flatMap(rollout -> registrar.register().rollouts().find(rollout))
                .flatMap(rollout -> rollout.turnsAway(message)),
            registrar.lifecycle()::check);
    // A cancellation may have been cut short before the record heard of it.
    return Ruling.on(
        past.cancelledAt().map(at -> new RecordDraft(record, now).cancel(at).done()).orElse(record),
        message,
        facts);
  }

  /**
   * A message is held by its clone until it is answered, unless it is the input of the build at
   * work.
   */
  private Decision behind(Run atWork, BuildInput input, MessageKind kind) {
    boolean isInput =
        atWork.ticket().whenSent().isSameAs(input.whenSent())
            && !input.firstSeen().isAfter(atWork.createdAt());
    if (isInput) {
      line.leave(input.customerId(), waiter -> waiter.whenSent().isSameAs(input.whenSent()));
      return Decision.Drop.BUILDING;
    }
    return kind instanceof MessageKind.WakeUp
        ? new Decision.LeftToClone(null)
        : new Decision.TryAgain("it is judged again after the build that is at work");
  }

  /** Nothing wakes it now, so even a wake-up leaves a clone that will soon look again. */
  private Decision setAside(BuildInput input, String obstacle) {
    line.waiters().setAside(input, obstacle);
    return new Decision.TryAgain(obstacle);
  }

  private Decision start(BuildInput input, MessageKind kind, CustomerRecord record) {
    return starter.enter(input, kind, () -> price.applyAsInt(record));
  }

  private @Nullable Caption captionOf(Edit edit, CustomerRecord record) {
    return Caption.ofChange(edit.request(), record, registrar.lifecycle().onlyTakesAway(record));
  }
}
