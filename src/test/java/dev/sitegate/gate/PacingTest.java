package dev.sitegate.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.gate.line.Limit;
import dev.sitegate.gate.line.LineState;
import dev.sitegate.operations.Status;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PacingTest extends LineFixture {
  @BeforeEach
  void aShareOfTwentyBuildsAMinute() {
    ceiling = 500;
    unitsPerMinute = 1000;
    price = 50;
  }

  private void burst(int customers) {
    List<FakeDelivery> burst =
        IntStream.range(0, customers).mapToObj(n -> message("C" + n)).toList();
    burst.forEach(this::admit);
  }

  private void pass(int seconds) {
    for (int n = 0; n < seconds; n++) {
      clock.advance(Duration.ofSeconds(1));
      deliverSent();
    }
  }

  @Test
  void startsKeepToTheShareFromTheFirstMinuteInOrderWithOneWakeUpEach() {
    burst(100);
    pass(60);

    assertThat(builds.started.size() * price).isBetween(850, 1000);
    assertThat(builds.started)
        .isEqualTo(IntStream.range(0, builds.started.size()).mapToObj(n -> "C" + n).toList());
    assertThat(wakeUps).isLessThan(builds.started.size() + 3);
    Status status = overview().status();
    assertThat(status.limit()).isEqualTo(Limit.MINUTE_BUDGET);
    assertThat(status.budget().unitsLastDay()).isEqualTo(builds.started.size() * price);
  }

  @Test
  void aScanWaitsForWhatItHasSpentAndWhileBuildsUseTheBudget() {
    assertThat(line().untilSpare()).isZero();
    line().spend(30);
    assertThat(line().untilSpare()).isEqualTo(Duration.ofSeconds(2));

    burst(20);
    for (int second = 0; second < 50; second++) {
      pass(1);
      assertThat(line().untilSpare()).isPositive();
    }
    pass(30);
    assertThat(line().untilSpare()).isZero();
  }

  @Test
  void aRetryAfterStillHoldsStartsBackAndEarnsNoBurst() {
    ceiling = null; // So that no cut stands in for the pace.
    cap = 500;
    burst(100);
    line().throttled(Duration.ofSeconds(60));
    pass(59);
    assertThat(builds.started).hasSize(1);

    pass(2);
    assertThat(builds.started).hasSizeBetween(2, 3);
  }

  @Test
  void theDaysShareStopsStartsUntilTheOldestUnitsAreADayOld() {
    price = 100_000;
    burst(12);
    for (int hour = 0; hour < 24; hour++) {
      clock.advance(Duration.ofHours(1));
      deliverSent();
    }
    assertThat(builds.started).hasSize(9);
    assertThat(overview().status().limit()).isEqualTo(Limit.DAY_BUDGET);

    clock.advance(Duration.ofHours(1));
    deliverSent();
    assertThat(builds.started).hasSize(10);
  }

  @Test
  void buildsPollLessOnlyWhileCustomersWaitForTheBudget() {
    admit("first");
    pass(200);
    finish("first");
    sweepAfter(Duration.ZERO);
    assertThat(line().pollWait(true)).isEmpty();

    burst(100);
    sweepAfter(Duration.ZERO);
    assertThat(line().pollWait(true).orElseThrow().toSeconds()).isBetween(160L, 162L);
    assertThat(line().pollWait(false).orElseThrow().toSeconds()).isEqualTo(20);

    line().change(state -> state.with(new LineState.Controls(false, 1)));
    assertThat(line().pollWait(true)).as("when the cap binds").isEmpty();
  }

  @Test
  void estimatesFollowTheBudgetWhereItBinds() {
    burst(181);
    finish("C0");

    assertThat(
            Duration.between(clock.instant(), overview().status().estimatedFinishUtc()).toSeconds())
        .isBetween(590L, 610L);
  }
}
