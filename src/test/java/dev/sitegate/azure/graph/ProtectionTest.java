package dev.sitegate.azure.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.sandbox.tenant.AccessEditor;
import dev.sitegate.sandbox.tenant.Quirk;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import dev.sitegate.template.InvalidTemplateException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** External sharing and the sensitivity label. */
class ProtectionTest extends StepContract {
  private static final String LABEL = "0a1b2c3d-0000-4000-8000-000000000001";
  private static final String LABELLED = "'sensitivityLabel': '" + LABEL + "'";

  @Override
  List<Step> steps() {
    return with("'sharing': 'off', " + LABELLED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "existingGuests", "guests", "anyone"})
  void theSiteGetsItsLevelAndLabel(String level) {
    builds.built(with("'sharing': '" + level + "', " + LABELLED));

    assertThat(builds.onlySite().features())
        .containsEntry("sharing", level)
        .containsEntry("sensitivityLabel", LABEL);
  }

  @ParameterizedTest
  @CsvSource({"SharingCapability, external sharing", "SensitivityLabel2, sensitivity label"})
  void aSettingThatIsSilentlyIgnoredFailsTheBuildBeforeAnyContent(String property, String name) {
    builds.local.admin().behave(Quirk.misreads("PATCH /_api/SPO.+", it -> it.remove(property)));

    StepResult last = builds.run(steps());

    assertThat(((StepResult.Setback) last).reason()).contains(name);
    assertThat(builds.onlySite().folders()).isEmpty();
    assertThat(builds.onlySite().finished()).isFalse();
  }

  @Test
  void aReapplyPutsBackLooserSharingAndLeavesTheLabelWithAWarning() {
    AccessEditor admin = builds.built(steps()).access();
    admin.setSharing(1);
    admin.setLabel("");

    builds.built(steps());

    assertThat(builds.onlySite().features())
        .containsEntry("sharing", "off")
        .containsEntry("sensitivityLabel", "");
    assertThat(builds.warnings).singleElement().asString().contains("sensitivity label");
  }

  @Test
  void aLevelThatOnlyTheTenantsCapShowsIsWrittenOnce() {
    builds.local.admin().capSharing(0);

    builds.built(with("'sharing': 'off'"));

    assertThat(builds.onlySite().features()).containsEntry("sharing", "off");
    assertThat(builds.local.requests())
        .filteredOn(it -> it.isWrite() && it.path().contains("SPO.Tenant"))
        .hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"0, anyone, off", "3, guests, existingGuests", "3, off, off", "1, anyone, anyone"})
  void anOlderSiteIsNeverOpenedFurtherThanAnAdministratorChose(
      int chosen, String wanted, String result) {
    AccessEditor admin = builds.built(InlineTemplates.plan("{}")).access();
    admin.setSharing(chosen);
    admin.setLabel("theirs");

    builds.built(with("'sharing': '" + wanted + "', " + LABELLED));

    assertThat(builds.onlySite().features())
        .containsEntry("sharing", result)
        .containsEntry("sensitivityLabel", "theirs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'sharing': 'off'", LABELLED, "'useAdminApi': false, 'sharing': 'off'"})
  void theAdminApiIsOptIn(String keys) {
    assertThatThrownBy(() -> InlineTemplates.plan("{" + keys + "}"))
        .isInstanceOf(InvalidTemplateException.class)
        .hasMessageContaining("add \"useAdminApi\": true");
  }

  private static List<Step> with(String keys) {
    return InlineTemplates.plan(
        "{'useAdminApi': true, 'libraries': [{'name': 'Documents', 'folders': ['A']}], %s}"
            .formatted(keys));
  }
}
