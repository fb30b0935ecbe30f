package dev.sitegate.cli.trial;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sitegate.cli.operate.AppClient;
import dev.sitegate.cli.operate.AppException;
import dev.sitegate.diagnostics.TrialReading;
import dev.sitegate.message.CustomerId;
import dev.sitegate.site.RetryPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;

/** Asks the app about a step, through a cold start, Graph's passing errors and its throttling. */
record TrialRoute(AppClient app, CustomerId id, Duration patience, Consumer<String> say) {
  private static final double SECONDS_AFTER_OUTAGE = 5;

  TrialReading read(int step) {
    Instant giveUp = Instant.now().plus(patience);
    int errors = 0;
    while (true) {
      TrialReading.Setback setback;
      try {
        TrialReading reading = app.get("trial?id=" + id + "&step=" + step, TrialReading.class);
        setback = reading.setback();
        if (setback == null) {
          return reading;
        }
      } catch (AppException e) {
        if (e.kind() != AppException.Kind.OUTAGE) {
          throw e;
        }
        setback = new TrialReading.Setback("" + e.getMessage(), false, SECONDS_AFTER_OUTAGE);
      }
      errors += setback.throttled() ? 0 : 1;
      if (errors == RetryPolicy.MAX_ERRORS || Instant.now().isAfter(giveUp)) {
        throw new IllegalStateException(setback.reason());
      }
      say.accept("Still reading, but " + setback.reason());
      Uninterruptibles.sleepUninterruptibly(
          Duration.ofMillis((long) Math.ceil(setback.retryAfterSeconds() * 1000)));
    }
  }
}
