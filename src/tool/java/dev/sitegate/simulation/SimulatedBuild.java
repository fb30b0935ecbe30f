package dev.sitegate.simulation;

import dev.sitegate.azure.durable.Activities;
import dev.sitegate.build.BuildAction;
import dev.sitegate.build.BuildState;
import dev.sitegate.gate.BuildInput;
import dev.sitegate.gate.Progress;
import dev.sitegate.site.Plan;
import dev.sitegate.site.RetryPolicy;
import dev.sitegate.site.StepResult;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Stands in for Durable's engine under one run of the production build loop and activities. */
final class SimulatedBuild {
  private static final Duration DISPATCH = Duration.ofSeconds(1);
  private static final Duration QUEUE_POLL = Duration.ofSeconds(2);
  private static final Duration ACTIVITY_REDELIVERY = Duration.ofMinutes(5);
  private static final Duration REPLAN_AFTER = Duration.ofSeconds(30);
  private static final double WEDGE = 0.0005;

  /** Gives a run its steps. It has a type of its own so that a bug can be planted in it. */
  interface Planner {
    Plan plan(BuildInput ticket);
  }

  /** What every run works with. */
  record Engine(
      VirtualTime time,
      Network network,
      Checkers checkers,
      SimulatedDurable durable,
      SimulatedTenant tenant,
      Activities activities,
      Planner planner,
      RetryPolicy patience) {}

  private final Engine engine;
  private final BuildInput ticket;
  private final Instant began;

  private Duration timerLate = Duration.ZERO;

  SimulatedBuild(Engine engine, BuildInput ticket) {
    this.engine = engine;
    this.ticket = ticket;
    this.began = engine.time().instant();
  }

  void begin() {
    orchestrate(DISPATCH, () -> plan(1));
  }

  private void plan(int attempt) {
    Plan plan;
    try {
      plan = engine.planner().plan(ticket);
    } catch (Network.Crash crash) {
      dispatch(ACTIVITY_REDELIVERY, () -> plan(attempt));
      return;
    } catch (RuntimeException e) {
      if (attempt < RetryPolicy.MAX_ERRORS) {
        orchestrate(REPLAN_AFTER, () -> plan(attempt + 1));
      } else {
        Progress failed = Progress.NONE.failed("the build could not be planned: " + e);
        orchestrate(Duration.ZERO, () -> carryOut(new BuildAction.End(failed)));
      }
      return;
    }
    orchestrate(Duration.ZERO, () -> carryOut(BuildState.begin(plan, engine.patience(), began)));
  }

  private void carryOut(BuildAction action) {
    Progress progress = action.progress();
    engine.durable().report(ticket, progress.outcome() == null ? progress : progress.ended(null));
    if (action instanceof BuildAction.Attempt attempt) {
      dispatch(Duration.ZERO, () -> attempt(attempt.state()));
    } else if (action instanceof BuildAction.Wait wait) {
      orchestrate(wait.delay().plus(timerLate), () -> carryOut(wait.then()));
    } else {
      engine.checkers().order.stopped(ticket.customerId());
      dispatch(Duration.ZERO, () -> end(progress));
    }
  }

  private void attempt(BuildState state) {
    Activities.Attempt attempt = Activities.Attempt.of(ticket, state);
    Optional<StepResult> instead;
    try {
      instead = engine.activities().beforeStep(attempt);
    } catch (Network.Crash crash) {
      redeliver(state);
      return;
    }
    if (instead.isPresent()) {
      hand(state, instead.get());
      return;
    }
    engine.checkers().cap.slotConfirmed(ticket);
    if (engine.durable().isAlive(ticket)) {
      engine.checkers().order.slotConfirmed(ticket.customerId());
    }
    engine
        .tenant()
        .attempt(attempt, reply -> replied(state, attempt, reply), () -> redeliver(state));
  }

  private void replied(BuildState state, Activities.Attempt attempt, StepResult reply) {
    Instant at = engine.time().instant();
    if (reply instanceof StepResult.Throttled) {
      engine.checkers().throttling.replied();
    }
    try {
      hand(state, engine.activities().afterStep(attempt, reply));
    } catch (Network.Crash crash) {
      redeliver(state);
      return;
    } catch (RuntimeException e) {
      hand(state, new StepResult.Transient(e.toString()));
    }
    if (reply instanceof StepResult.Throttled throttled) {
      engine.checkers().throttling.toldToWait(ticket, at.plus(throttled.retryAfter()));
    }
  }

  private void hand(BuildState state, StepResult result) {
    // Durable polls its queues, so builds that share a Retry-After do not come back in lockstep.
    // Between other attempts, that delay is part of the build's time.
    timerLate =
        result instanceof StepResult.Throttled
            ? engine.network().between(Duration.ZERO, QUEUE_POLL)
            : Duration.ZERO;
    orchestrate(Duration.ZERO, () -> carryOut(state.after(result, engine.time().instant())));
  }

  private void redeliver(BuildState state) {
    dispatch(ACTIVITY_REDELIVERY, () -> attempt(state));
  }

  /** The instance is still Running when it releases its slot, and for a moment after. */
  private void end(Progress progress) {
    try {
      engine.activities().end(new Activities.End(ticket, began, progress));
    } catch (Network.Crash crash) {
      dispatch(ACTIVITY_REDELIVERY, () -> end(progress));
      return;
    } catch (RuntimeException e) {
      // The outcome stands, and the sweep frees the slot.
    }
    orchestrate(
        engine.network().between(DISPATCH.dividedBy(2), DISPATCH.multipliedBy(3).dividedBy(2)),
        () -> engine.durable().report(ticket, progress));
  }

  /** An orchestrator stops with its instance. An activity that is on its way runs regardless. */
  private void orchestrate(Duration delay, Runnable turn) {
    dispatch(
        delay,
        () -> {
          if (engine.durable().isAlive(ticket)) {
            turn.run();
          }
        });
  }

  /** A wedge lasts up to an hour, or for ever. */
  private void dispatch(Duration delay, Runnable work) {
    Network network = engine.network();
    if (!network.strikes(WEDGE)) {
      engine.time().after(delay, work);
    } else if (network.strikes(0.5)) {
      engine
          .time()
          .after(delay.plus(network.between(Duration.ofMinutes(5), Duration.ofHours(1))), work);
    }
  }
}
