package dev.sitegate.site;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Duration;
import java.util.List;

/**
 * How one attempt at a step went. It is a value, never an exception, because Durable reports every
 * failed activity alike.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "result")
@JsonSubTypes({
  @JsonSubTypes.Type(value = StepResult.Done.class, name = "done"),
  @JsonSubTypes.Type(value = StepResult.NotReady.class, name = "notReady"),
  @JsonSubTypes.Type(value = StepResult.Throttled.class, name = "throttled"),
  @JsonSubTypes.Type(value = StepResult.Transient.class, name = "transient"),
  @JsonSubTypes.Type(value = StepResult.Permanent.class, name = "permanent"),
  @JsonSubTypes.Type(value = StepResult.Yielded.class, name = "yielded"),
  @JsonSubTypes.Type(value = StepResult.Cancelled.class, name = "cancelled")
})
public sealed interface StepResult {
  /** The step is complete. Warnings tell of what it went on without. */
  record Done(Site site, List<String> warnings) implements StepResult {}

  /** The tenant is still making something that the step needs. */
  record NotReady(String reason) implements StepResult {}

  /**
   * The tenant answered 429 or 503.
   *
   * @param wholeApp false for a 503 with no Retry-After, which may be about one site alone
   */
  record Throttled(Duration retryAfter, boolean wholeApp) implements StepResult {
    public Throttled(Duration retryAfter) {
      this(retryAfter, true);
    }
  }

  /** An error that may pass. */
  record Transient(String reason) implements StepResult {}

  /** An error that will not pass. The reason names the fix. */
  record Permanent(String reason) implements StepResult {}

  /** The step was not tried, because the build has no slot. Its request is back on the queue. */
  record Yielded() implements StepResult {}

  /** The step was not tried, because an operator has cancelled the build. */
  record Cancelled() implements StepResult {}
}
