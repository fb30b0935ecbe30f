package dev.sitegate.simulation;

import dev.sitegate.admission.Outcome;
import dev.sitegate.admission.Progress;
import dev.sitegate.admission.Run;
import dev.sitegate.admission.Ticket;
import dev.sitegate.customer.CustomerId;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** One run, shaped like the orchestration: confirm, call the tenant, wait, and at last release. */
final class SimulatedBuild {
  private static final int STEPS = 6;
  private static final Duration DISPATCH = Duration.ofSeconds(1);
  private static final Duration RETRY = Duration.ofSeconds(10);
  private static final Duration ACTIVITY_REDELIVERY = Duration.ofMinutes(5);
  private static final double WEDGE = 0.005;

  private final World world;
  private final Ticket ticket;
  private final CustomerId id;
  private final Instant began;
  private final Duration betweenSteps;

  SimulatedBuild(World world, Ticket ticket) {
    this.world = world;
    this.ticket = ticket;
    this.id = ticket.customerId();
    this.began = world.time.instant();
    this.betweenSteps = world.workload.customer(id).buildTime().dividedBy(STEPS - 1);
  }

  void begin() {
    world.checker.started(ticket);
    next(DISPATCH, () -> step(1));
  }

  private void step(int number) {
    try {
      switch (world.claims.confirm(ticket)) {
        case HELD -> work(number);
        case YIELDED -> end(Outcome.YIELDED);
        case CANCELLED -> end(Outcome.CANCELLED);
        case EVICTED -> end(Outcome.FAILED);
      }
    } catch (RuntimeException e) {
      world.durable.waits(ticket, RETRY);
      next(RETRY, () -> step(number));
    } catch (Wire.Crash crash) {
      next(ACTIVITY_REDELIVERY, () -> step(number));
    }
  }

  private void work(int number) {
    SimulatedTenant tenant = world.tenant;
    if (!callTenant(() -> tenant.hasSite(id))) {
      callTenant(
          () -> {
            tenant.create(id);
            return true;
          });
    }
    if (number < STEPS) {
      world.durable.waits(ticket, betweenSteps);
      next(betweenSteps, () -> step(number + 1));
    } else {
      tenant.finish(id);
      world.checker.finished(id);
      end(Outcome.COMPLETED);
    }
  }

  private boolean callTenant(BooleanSupplier request) {
    return world.wire.call(
        () -> {
          world.checker.calledTenant(ticket);
          return request.getAsBoolean();
        });
  }

  /** The instance is still Running when it releases its slot, and for a moment after. */
  private void end(Outcome outcome) {
    world.checker.stopped(ticket);
    next(
        Duration.ZERO,
        () -> {
          try {
            world.claims.release(
                new Run(ticket, began, world.time.instant(), Progress.NONE.ended(outcome)));
          } catch (RuntimeException | Wire.Crash e) {
            // The sweep frees the slot.
          }
          next(
              world.wire.between(DISPATCH.dividedBy(2), DISPATCH.multipliedBy(3).dividedBy(2)),
              () -> world.durable.end(ticket, outcome));
        });
  }

  /** A wedge lasts up to an hour, or for ever; half of those that last cannot be terminated. */
  private void next(Duration delay, Runnable action) {
    Wire wire = world.wire;
    Duration wedged = Duration.ZERO;
    if (wire.strikes(WEDGE)) {
      if (wire.strikes(0.5)) {
        world.durable.makeUnkillable(ticket);
      }
      if (wire.strikes(0.5)) {
        return;
      }
      wedged = wire.between(Duration.ofMinutes(5), Duration.ofHours(1));
    }
    world.time.after(
        delay.plus(wedged),
        () -> {
          if (world.durable.isAlive(ticket)) {
            action.run();
          } else {
            world.checker.stopped(ticket);
          }
        });
  }
}
