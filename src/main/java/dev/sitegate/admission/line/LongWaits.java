package dev.sitegate.admission.line;

import com.google.common.collect.Comparators;
import dev.sitegate.admission.Resumption;
import dev.sitegate.admission.Ticket;
import dev.sitegate.site.Patience;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Lets a build wait on the queue instead of in its slot. It needs no table, so it serves both
 * policies.
 */
public final class LongWaits {
  private static final Logger LOG = Logger.getLogger(LongWaits.class.getName());

  /**
   * Each look takes a turn at the gate, so it is worth this many ordinary polls. A step that is
   * refused keeps its slot for as many.
   */
  private static final int RETRY_DELAYS = 12;

  private final Outbox outbox;
  private final Patience patience;

  public LongWaits(Outbox outbox, Patience patience) {
    this.outbox = outbox;
    this.patience = patience;
  }

  /**
   * The result that takes the place of a setback, or empty if the build is to wait in its slot.
   *
   * @param refusedSince when the tenant began to refuse the step, if that was before this attempt
   */
  public Optional<StepResult> insteadOf(
      StepResult.Setback setback,
      Ticket ticket,
      Step step,
      @Nullable Instant refusedSince,
      Instant now) {
    Duration pause = patience.retryDelay().multipliedBy(RETRY_DELAYS);
    if (setback instanceof StepResult.NotReady && step.waitsWithoutSlot()) {
      Resumption earlier = ticket.resumption();
      Instant since = earlier != null && earlier.step().equals(step.name()) ? earlier.since() : now;
      return giveUpSlot(setback, ticket, since, pause, now);
    }
    return setback.refused() && refusedSince != null && !now.isBefore(refusedSince.plus(pause))
        ? giveUpSlot(setback, ticket, refusedSince, pause, now)
        : Optional.empty();
  }

  private Optional<StepResult> giveUpSlot(
      StepResult.Setback setback, Ticket ticket, Instant since, Duration pause, Instant now) {
    Patience.Next next = patience.after(setback, 0, Duration.between(since, now), Duration.ZERO);
    if (next instanceof Patience.Next.GiveUp end) {
      return Optional.of(new StepResult.Permanent(end.reason(), setback.graph()));
    }
    try {
      outbox.requeue(
          Waiter.of(ticket), Comparators.max(pause, ((Patience.Next.Retry) next).delay()));
      return Optional.of(new StepResult.Yielded(since, setback.reason()));
    } catch (RuntimeException e) {
      // The run is the only record of its request, so it must not end.
      LOG.log(Level.WARNING, "A build could not be put back on the queue, and keeps its slot", e);
      return Optional.empty();
    }
  }
}
