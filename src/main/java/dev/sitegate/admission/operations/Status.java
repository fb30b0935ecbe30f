package dev.sitegate.admission.operations;

import dev.sitegate.admission.Ending;
import dev.sitegate.admission.Policy;
import dev.sitegate.customer.CustomerId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of the whole app. docs/api.md describes each key. */
public record Status(
    Instant nowUtc,
    Policy policy,
    boolean paused,
    int cap,
    String capSource,
    @Nullable String capReason,
    @Nullable Instant throttledUntilUtc,
    int active,
    List<Build> builds,
    @Nullable Integer waiting,
    @Nullable Instant waitingAsOfUtc,
    @Nullable Double oldestWaitSeconds,
    @Nullable Double meanBuildSeconds,
    @Nullable Instant estimatedFinishUtc,
    List<Ending> recent,
    List<Ending> failures,
    @Nullable String note) {

  /** A build at work. */
  public record Build(
      CustomerId customerId,
      String name,
      String step,
      int stepNumber,
      int steps,
      Instant startedUtc,
      boolean stuck,
      @Nullable String note) {}
}
