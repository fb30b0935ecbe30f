package dev.sitegate.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static Results simulate(Scenario.Gating gating, int workers, boolean faults, long seed) {
    return World.simulate(
        new Scenario(
            gating, 40, 2, Duration.ofMinutes(3), workers, Scenario.Arrivals.BURST, faults, seed));
  }

  @Test
  void theLineDrainsABurstInOrderWithAlmostNoIdleSlot() {
    Results line = simulate(Scenario.Gating.LINE, 1, false, 1);
    assertThat(line.makespanSeconds()).isBetween(line.boundSeconds(), 1.05 * line.boundSeconds());
    assertThat(line.outOfOrderStarts()).isZero();
    assertThat(line.peakActive()).isEqualTo(2);
  }

  @Test
  void theLadderIdlesAndLosesOrder() {
    Results ladder = simulate(Scenario.Gating.LADDER, 1, false, 1);
    assertThat(ladder.makespanSeconds()).isGreaterThan(2 * ladder.boundSeconds());
    assertThat(ladder.outOfOrderStarts()).isPositive();
  }

  @Test
  void underSteadyLoadNobodyWaitsMuchLongerThanTheyMust() {
    Results line =
        World.simulate(
            new Scenario(
                Scenario.Gating.LINE,
                1000,
                2,
                Duration.ofMinutes(3),
                1,
                Scenario.Arrivals.STEADY,
                false,
                1));
    assertThat(line.maxWaitSeconds()).isLessThan(1.25 * line.boundMaxWaitSeconds());
  }

  @Test
  void theLineKeepsItsGuaranteesThroughFaults() {
    for (long seed = 1; seed <= 25; seed++) {
      Results line = simulate(Scenario.Gating.LINE, 8, true, seed);
      assertThat(List.of(line.completed(), line.duplicateSites(), line.peakActive()))
          .as("seed %d", seed)
          .containsExactly(40, 0, 2);
    }
  }

  @Test
  void theCheckerCatchesTheLadderPassingTheCap() {
    assertThat(
            LongStream.rangeClosed(1, 5)
                .filter(seed -> simulate(Scenario.Gating.LADDER, 8, true, seed).peakActive() > 2))
        .hasSizeGreaterThan(2);
  }

  @Test
  void theSameSeedGivesTheSameOutcomeAndAnotherDoesNot() {
    assertThat(simulate(Scenario.Gating.LINE, 8, true, 7))
        .isEqualTo(simulate(Scenario.Gating.LINE, 8, true, 7))
        .isNotEqualTo(simulate(Scenario.Gating.LINE, 8, true, 8));
  }
}
