package dev.sitegate.sandbox.tenant;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RateBudgetTest {
  private Instant now = Instant.EPOCH;
  private final RateBudget budget =
      new RateBudget(new LocalTenant.Options(Duration.ofSeconds(1), Set.of(), 0), () -> now);

  @Test
  void aSpentBudgetRefusesWithBothStatusesUntilTheMinuteEnds() {
    assertThat(budget.charge(1250)).isEmpty();
    now = now.plusMillis(250);

    assertThat(budget.charge(1)).contains(new Mishap.RetryAfter(429, "0.751"));
    assertThat(budget.charge(1)).contains(new Mishap.RetryAfter(429, "0.751"));
    assertThat(budget.charge(1)).contains(new Mishap.RetryAfter(503, "0.751"));

    now = now.plusMillis(751);
    assertThat(budget.charge(1250)).isEmpty();
  }

  @Test
  void aThrottledRequestSpendsUnitsToo() {
    assertThat(budget.charge(1249)).isEmpty();

    assertThat(budget.charge(2)).isPresent();
    assertThat(budget.charge(1)).isPresent();
  }
}
