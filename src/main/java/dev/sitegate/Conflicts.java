package dev.sitegate;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Repeats a read and its conditional write while other writers come first. */
public final class Conflicts {
  private static final int MAX_ATTEMPTS = 30;

  private Conflicts() {}

  public static <T> T untilWritten(String what, Supplier<Optional<T>> attempt) {
    return untilWritten(what, attempt, conflicts -> {});
  }

  /** An attempt gives nothing if it has lost a race. {@code backOff} is told how many have. */
  public static <T> T untilWritten(
      String what, Supplier<Optional<T>> attempt, IntConsumer backOff) {
    RetryPolicy<Optional<T>> whileLosing =
        RetryPolicy.<Optional<T>>builder()
            .handleIf((written, failure) -> failure == null && written.isEmpty())
            .withMaxAttempts(MAX_ATTEMPTS)
            .build();
    return Failsafe.with(whileLosing)
        .get(
            context -> {
              if (!context.isFirstAttempt()) {
                backOff.accept(context.getAttemptCount());
              }
              return attempt.get();
            })
        .orElseThrow(() -> new IllegalStateException(what + " kept changing under other writers"));
  }
}
