package dev.sitegate.azure.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.sandbox.tenant.Mishap;
import dev.sitegate.site.Permission;
import dev.sitegate.site.Plan;
import dev.sitegate.site.Step;
import dev.sitegate.template.InvalidTemplateException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TeamTest extends StepContract {
  private static final List<String> CHANNELS = List.of("General", "Delivery", "Contoso Ltd fees");

  @Override
  List<Step> steps() {
    return team(
        "{'name': 'general'}, {'name': 'Delivery', 'description': 'x'}, {'name': '{{name}} fees'}");
  }

  @Test
  void theTeamHasItsChannelsAndNeedsOneFurtherPermission() {
    builds.built(steps());

    assertThat(builds.onlySite().features()).containsEntry("channels", CHANNELS);
    assertThat(new Plan(steps()).permissions())
        .filteredOn(it -> !Permission.BASIC.contains(it))
        .containsExactly(Permission.TEAM_MEMBERS);
  }

  @Test
  void aTeamThatReadsDoNotShowYetIsNotMadeTwice() {
    builds.built(steps());
    builds.local.failOnce(it -> it.path().endsWith("/team"), new Mishap.Status(404));

    builds.built(steps());

    assertThat(builds.setbacks).isEmpty();
    assertThat(builds.onlySite().features()).containsEntry("channels", CHANNELS);
  }

  @Test
  void aDeletedChannelStaysDeletedWithAWarning() {
    builds.built(steps()).access().deleteChannel("Delivery");

    builds.built(steps());

    assertThat(builds.warnings).singleElement().asString().contains("Delivery");
  }

  @Test
  void aValueIsMadeFitForAChannelsName() {
    builds.built(team("{'name': '{{name}} {{name}} {{name}} {{name}} {{name}}'}"));

    assertThat(builds.onlySite().features())
        .containsEntry("channels", List.of("General", "Contoso Ltd ".repeat(4) + "Co"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Q&A", "_a", "a.", "a..b", "", "Forms", "CON", "delivery"})
  void aNameThatTeamsWouldRefuseIsRefused(String name) {
    assertThatThrownBy(() -> team("{'name': 'Delivery'}, {'name': '" + name + "'}"))
        .isInstanceOf(InvalidTemplateException.class)
        .hasMessageStartingWith("$.team.channels[1].name: ");
  }

  private static List<Step> team(String channels) {
    return InlineTemplates.plan("{'team': {'channels': [" + channels + "]}}");
  }
}
