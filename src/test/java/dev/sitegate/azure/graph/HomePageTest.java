package dev.sitegate.azure.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.Json;
import dev.sitegate.site.Permission;
import dev.sitegate.site.Plan;
import dev.sitegate.site.Site;
import dev.sitegate.site.Step;
import dev.sitegate.template.InvalidTemplateException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HomePageTest extends StepContract {
  private static final String PAGES =
      "'pages': [{'name': 'About {{name}}', 'text': 'x'}, {'name': 'News', 'text': 'y'}]";
  private static final List<Step> WITHOUT = InlineTemplates.plan("{" + PAGES + "}");

  @Override
  List<Step> steps() {
    return InlineTemplates.plan("{'homePage': 'about {{name}}.aspx', " + PAGES + "}");
  }

  @Test
  void thePageIsPublishedAndThenMadeTheHomePage() {
    builds.built(steps());
    assertThat(steps()).extracting(Step::name).endsWith("pages", "home page", "finish");
    assertThat(homePage()).isEqualTo("About Contoso Ltd.aspx");
  }

  @ParameterizedTest
  @ValueSource(strings = {"News.aspx", "Home.aspx"})
  void aReapplyLeavesAnOwnersLaterChoiceEvenOfThePageThatTheSiteWasBornWith(String chosen) {
    builds.built(steps()).chooseHomePage(chosen);
    builds.assertWritesNothing(steps());
    assertThat(homePage()).isEqualTo(chosen);
    assertThat(builds.warnings).singleElement().asString().startsWith("conflict: the home page");
  }

  @Test
  void aSiteThatIsOlderThanTheKeyGetsItsHomePage() {
    builds.built(WITHOUT);
    builds.built(steps());
    assertThat(homePage()).isEqualTo("About Contoso Ltd.aspx");
  }

  @Test
  void aSiteWhoseOwnerChoseBeforeTheTemplateDidKeepsThatWithAWarning() {
    builds.built(WITHOUT).chooseHomePage("News.aspx");
    builds.built(steps());
    assertThat(homePage()).isEqualTo("News.aspx");
    assertThat(builds.warnings).singleElement().asString().containsIgnoringCase("News.aspx");
  }

  @Test
  void aHomePageThatAnEarlierReleaseSetIsNotSetAgain() {
    Site site = Builds.done(builds.run(WITHOUT)).site();
    builds.inventories.wipe();
    builds
        .tenant
        .access
        .graph()
        .post(
            "/groups/" + site.groupId() + "/extensions",
            Map.of(
                "@odata.type",
                "#microsoft.graph.openTypeExtension",
                "extensionName",
                "dev.sitegate.applied",
                "settings",
                List.of("homePage")));
    Object before = builds.onlySite().features().get("homePage");

    builds.built(steps());

    assertThat(builds.onlySite().features()).containsEntry("homePage", before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'Missing'", "''", "7", "null", "['News']"})
  void anythingButOneOfTheTemplatesPagesIsRefused(String value) {
    assertThatThrownBy(() -> InlineTemplates.plan("{'homePage': " + value + ", " + PAGES + "}"))
        .isInstanceOf(InvalidTemplateException.class)
        .hasMessageStartingWith("$.homePage: ");
  }

  @Test
  void thePlanSaysThatItNeedsARoleOfSharePoints() {
    assertThat(new Plan(steps()).permissions())
        .contains(Permission.sharePoint("Sites.FullControl.All"));
  }

  private String homePage() {
    return Json.MAPPER.valueToTree(builds.onlySite()).path("homePage").asText();
  }
}
