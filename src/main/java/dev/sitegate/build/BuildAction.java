package dev.sitegate.build;

import dev.sitegate.gate.Progress;
import java.time.Duration;

/** What a build does next. */
public sealed interface BuildAction {
  /** What to report before doing it. */
  Progress progress();

  /** Attempt the state's step, and hand the result to {@link BuildState#after}. */
  record Attempt(BuildState state) implements BuildAction {
    @Override
    public Progress progress() {
      return state.progress();
    }
  }

  /** Sleep on a timer, and go on with {@code then}. */
  record Wait(Duration delay, Progress progress, Attempt then) implements BuildAction {}

  /** Report the end and give up the slot. The progress has the outcome. */
  record End(Progress progress) implements BuildAction {}
}
