package dev.sitegate.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.sitegate.sandbox.budget.Budget;
import dev.sitegate.site.Plan;
import dev.sitegate.template.Template;
import dev.sitegate.template.TemplateFolder;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapPlanTest {
  private static CapPlan plan(int customers, int licences) {
    return CapPlan.of(
        customers,
        new BuildShape(World.PLAN, Duration.ofMinutes(3)),
        TenantBudget.forLicences(licences));
  }

  @Test
  void thePlanForetellsWhatTheSimulatorFinds() {
    CapPlan plan = plan(500, 1000);
    CapPlan.Row recommended =
        Iterables.find(plan.caps(), row -> row.cap() == plan.recommendedCap());

    assertThat(plan.limit()).isEqualTo("the minute budget");
    assertThat(
            Scenarios.of(500).cap(recommended.cap()).simulate(1).makespanSeconds()
                / recommended.finishSeconds())
        .isBetween(0.9, 1.1);
  }

  @ParameterizedTest
  @CsvSource({"10,1000", "500,1000", "500,20000"})
  void thePacedSettingsFinishWhenThePlanSaysWithAlmostNoThrottling(int customers, int licences) {
    PacedPlan plan =
        PacedPlan.of(
            customers,
            new BuildShape(World.PLAN, Duration.ofMinutes(3)),
            TenantBudget.forLicences(licences));

    Results paced =
        Scenarios.of(customers)
            .licences(licences)
            .ceiling(plan.ceiling())
            .unitsPerMinute(plan.unitsPerMinute())
            .simulate(1);

    assertThat(paced.makespanSeconds() / plan.finishSeconds()).isBetween(0.9, 1.1);
    assertThat(paced.throttledShare()).isLessThan(0.005);
  }

  @Test
  void thePacedPlanWaitsForTheNextDaysShareAsTheLineDoes() {
    PacedPlan plan =
        PacedPlan.of(
            250,
            new BuildShape(World.PLAN, Duration.ofMinutes(3)),
            new TenantBudget(
                10,
                9600,
                Budget.DIRECTORY_UNITS.perMinute(1),
                Budget.DIRECTORY_WRITES.perMinute(1)));

    Results paced = Scenarios.of(250).unitsPerMinute(plan.unitsPerMinute()).simulate(1);

    assertThat(paced.makespanSeconds() / plan.finishSeconds()).isBetween(0.9, 1.1);
    assertThat(paced.makespanSeconds()).isGreaterThan(24 * 3600.0);
    assertThat(paced.violations()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "10,1000,the number of customers",
    "50000,1000,the day budget",
    "5000,50001,the minute budget"
  })
  void thePlanNamesTheLimitThatBinds(int customers, int licences, String limit) {
    assertThat(plan(customers, licences).limit()).isEqualTo(limit);
  }

  @Test
  void quickBuildsOfAnEmptySiteAreBoundByTheDirectory() throws IOException {
    Plan empty = Template.read(TemplateFolder.BUILT_IN, "minimal.json").samplePlan();
    CapPlan plan =
        CapPlan.of(
            5000, new BuildShape(empty, Duration.ofSeconds(20)), TenantBudget.forLicences(50_001));

    assertThat(plan.limit()).isEqualTo("the directory budget");
  }
}
