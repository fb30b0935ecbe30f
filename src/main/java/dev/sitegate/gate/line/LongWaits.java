package dev.sitegate.gate.line;

import com.google.common.collect.Comparators;
import dev.sitegate.gate.BuildInput;
import dev.sitegate.gate.Resumption;
import dev.sitegate.site.RetryPolicy;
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
  private final RetryPolicy patience;

  public LongWaits(Outbox outbox, RetryPolicy patience) {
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
      BuildInput input,
      Step step,
      @Nullable Instant refusedSince,
      Instant now) {
    Duration pause = patience.retryDelay().multipliedBy(RETRY_DELAYS);
    if (setback instanceof StepResult.NotReady && step.waitsWithoutSlot()) {
      Resumption earlier = input.resumption();
      Instant since = earlier != null && earlier.step().equals(step.name()) ? earlier.since() : now;
      return giveUpSlot(setback, input, since, pause, now);
    }
    return setback.refused() && refusedSince != null && !now.isBefore(refusedSince.plus(pause))
        ? giveUpSlot(setback, input, refusedSince, pause, now)
        : Optional.empty();
  }

  private Optional<StepResult> giveUpSlot(
      StepResult.Setback setback, BuildInput input, Instant since, Duration pause, Instant now) {
    RetryPolicy.Next next = patience.after(setback, 0, Duration.between(since, now), Duration.ZERO);
    if (next instanceof RetryPolicy.Next.GiveUp end) {
      return Optional.of(new StepResult.Permanent(end.reason(), setback.graph()));
    }
    try {
      outbox.requeue(
          Waiter.of(input), Comparators.max(pause, ((RetryPolicy.Next.Retry) next).delay()));
      return Optional.of(new StepResult.Yielded(since, setback.reason()));
    } catch (RuntimeException e) {
      // The run is the only record of its request, so it must not end.
      LOG.log(Level.WARNING, "A build could not be put back on the queue, and keeps its slot", e);
      return Optional.empty();
    }
  }
}
