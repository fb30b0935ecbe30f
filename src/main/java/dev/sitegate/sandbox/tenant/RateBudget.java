package dev.sitegate.sandbox.tenant;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/** The resource units that an app may spend in a minute. A throttled request spends them too. */
final class RateBudget {
  private static final int SMALL_TENANT = 1250;
  private static final int TIGHT = 40;

  private final InstantSource clock;
  private final Duration window;
  private final int limit;
  private Instant windowEnd = Instant.MIN;
  private int spent;
  private int refusals;

  RateBudget(LocalTenant.Options options, InstantSource clock) {
    this.clock = clock;
    window = options.minute();
    limit = options.faults().contains(TenantFault.THROTTLE) ? TIGHT : SMALL_TENANT;
  }

  /** Charges a request, and says how it is refused if it is over the budget. */
  Optional<Mishap> charge(int units) {
    Instant now = clock.instant();
    if (!now.isBefore(windowEnd)) {
      windowEnd = now.plus(window);
      spent = 0;
    }
    spent += units;
    if (spent <= limit) {
      return Optional.empty();
    }
    long millis = Duration.between(now, windowEnd).toMillis() + 1;
    int status = ++refusals % 3 == 0 ? 503 : 429;
    return Optional.of(
        new Mishap.RetryAfter(status, BigDecimal.valueOf(millis, 3).toPlainString()));
  }
}
