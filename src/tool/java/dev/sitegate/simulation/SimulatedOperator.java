package dev.sitegate.simulation;

import dev.sitegate.gate.line.Outbox;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.operations.Actions;
import dev.sitegate.operations.RefusedException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Under faults, corrects, cancels, promotes and pauses at random, and sends failures again. */
final class SimulatedOperator {
  /** From an alert until something is done about it. */
  static final Duration REACTION = Duration.ofMinutes(10);

  private static final double CORRECT = 0.1;
  private static final double PROMOTE = 0.05;
  private static final double CANCEL = 0.02;
  private static final double PAUSE = 0.02;

  private final VirtualTime time;
  private final Network network;
  private final Checkers checkers;
  private final Outbox queue;
  private final Actions actions;
  private final Set<CustomerId> toResend = new HashSet<>();

  SimulatedOperator(
      VirtualTime time, Network network, Checkers checkers, Outbox queue, Actions actions) {
    this.time = time;
    this.network = network;
    this.checkers = checkers;
    this.queue = queue;
    this.actions = actions;
  }

  /** Perhaps acts, on this customer or on the whole line. */
  void consider(Workload.Customer customer) {
    CustomerId id = customer.request().customerId();
    if (time.instant().isBefore(customer.arrival())) {
      return;
    }
    if (network.strikes(CORRECT)) {
      queue.submit(customer.corrected(time.instant()));
    } else if (network.strikes(PROMOTE)) {
      checkers.order.mayBePromoted(id);
      if (succeeds(() -> actions.promote(id))) {
        checkers.order.promoted(id);
      }
    } else if (network.strikes(CANCEL)) {
      checkers.customers.cancelled(id);
      checkers.life.cancelled(id);
      checkers.order.doubt(id);
      succeeds(() -> actions.cancel(id));
      checkers.life.cancelled(id); // It also reaches what was sent while it was under way.
    } else if (network.strikes(PAUSE)) {
      succeeds(actions::pause);
      time.after(network.between(Duration.ZERO, REACTION), this::resume);
    }
  }

  /** Sends the first message again, until a build has started. A change is retried once. */
  void alerted(CustomerRequest failed) {
    CustomerId id = failed.customerId();
    if (toResend.add(id)) {
      time.after(
          REACTION,
          () -> {
            toResend.remove(id);
            if (checkers.customers.hasFailed(id) && checkers.customers.needsSite(id)) {
              queue.submit(failed);
              alerted(failed);
            } else if (checkers.life.hasChanges(id) && checkers.customers.hasFailed(id)) {
              succeeds(() -> actions.retry(id));
            }
          });
    }
  }

  private void resume() {
    if (!succeeds(actions::resume)) {
      time.after(Duration.ofMinutes(1), this::resume);
    }
  }

  private static boolean succeeds(Runnable action) {
    try {
      action.run();
      return true;
    } catch (RefusedException | Network.Timeout | Network.Crash e) {
      return false;
    }
  }
}
