package dev.sitegate.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sitegate.gate.line.Activity;
import dev.sitegate.message.CustomerId;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EstimatesTest extends LineFixture {
  private static final Duration NEW_SITE = Duration.ofMinutes(5);
  private static final Duration REAPPLY = Duration.ofMinutes(1);

  @Test
  void thereIsNoneUntilABuildHasCompletedAndThenTheyFollowItsTime() {
    admit("A");
    assertThat(overview().status().estimatedFinishUtc()).isNull();
    finishAfter("A", NEW_SITE);

    admit("B", "X", "C", "D");

    assertThat(untilStartOf("D")).isEqualTo(NEW_SITE);
    assertThat(untilAllIsDone()).isEqualTo(NEW_SITE.multipliedBy(2));
  }

  @Test
  void aRunOfReappliesDoesNotMakeNewSitesLookQuick() {
    measureBoth(35);

    IntStream.range(0, 40).forEach(n -> admit("N" + n));

    assertThat(untilStartOf("N2")).isEqualTo(NEW_SITE.dividedBy(2));
    assertThat(untilAllIsDone()).isEqualTo(NEW_SITE.multipliedBy(20));
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 200})
  void aMixedLineIsEstimatedByKindHoweverLongItIs(int ofEachKind) {
    measureBoth(1);
    finishedSites = id -> id.value().startsWith("R");
    IntStream.range(0, ofEachKind).forEach(n -> admit(reapply("R" + n)));
    IntStream.range(0, ofEachKind).forEach(n -> admit("N" + n));
    sweepAfter(Duration.ZERO);

    assertThat(untilStartOf("N0")).isCloseTo(REAPPLY.multipliedBy(ofEachKind / 2), REAPPLY);
    assertThat(untilAllIsDone())
        .isCloseTo(REAPPLY.plus(NEW_SITE).multipliedBy(ofEachKind / 2), NEW_SITE);
  }

  @Test
  void activityCountsSitesAndUnitsByPeriodAndForgetsThemAfterFourHours() {
    price = 39;
    admit("A", "B");
    finishAfter("A", Duration.ofMinutes(10));

    assertThat(overview().status().activity())
        .extracting(Activity.Period::sites, Activity.Period::units)
        .containsExactly(tuple(0, 78), tuple(1, 0));
    clock.advance(Duration.ofHours(4));
    assertThat(overview().status().activity()).isEmpty();
  }

  private void measureBoth(int reapplies) {
    admit("A");
    finishAfter("A", NEW_SITE);
    for (int i = 0; i < reapplies; i++) {
      admit(reapply("A"));
      finishAfter("A", REAPPLY);
    }
  }

  private void finishAfter(String id, Duration time) {
    clock.advance(time);
    finish(id);
  }

  private Duration untilStartOf(String id) {
    return Duration.between(
        clock.instant(), overview().customer(new CustomerId(id)).estimatedStartUtc());
  }

  private Duration untilAllIsDone() {
    return Duration.between(clock.instant(), overview().status().estimatedFinishUtc());
  }
}
