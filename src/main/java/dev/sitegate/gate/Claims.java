package dev.sitegate.gate;

import dev.sitegate.Event;
import dev.sitegate.site.StepResult;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** Lets a running build keep its slot and give it up. Any call may be repeated. */
public interface Claims {
  /** For a policy that has no slots to lose. */
  Claims NONE = none(ended -> {});

  /** The same, with someone to tell of each run that ends. */
  static Claims none(Consumer<Run> onEnd) {
    return new Claims() {
      @Override
      public Optional<StepResult> confirm(BuildInput input) {
        return Optional.empty();
      }

      @Override
      public void release(Run ended) {
        onEnd.accept(ended);
      }
    };
  }

  /**
   * To be called before each attempt at a step. Empty if the build may go ahead, and otherwise the
   * result that takes the attempt's place.
   */
  Optional<StepResult> confirm(BuildInput input);

  /** The same before a build's last step, when the next in line can be sent for. */
  default Optional<StepResult> confirmLast(BuildInput input) {
    return confirm(input);
  }

  /**
   * To be called when the tenant throttles the build. Tells of a change of cap, and never throws.
   */
  default Optional<Event> throttled(Duration retryAfter) {
    return Optional.empty();
  }

  /**
   * How long to wait before asking again for a new site, or empty for the retry delay. It never
   * throws.
   */
  default Optional<Duration> pollWait(boolean firstPoll) {
    return Optional.empty();
  }

  /** To be called once the build has made its last tenant call. */
  void release(Run ended);
}
