package dev.sitegate.azure.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.customer.Lifecycle;
import dev.sitegate.sandbox.tenant.SiteEditor;
import dev.sitegate.sandbox.tenant.SiteReport;
import dev.sitegate.sandbox.tenant.TenantReport;
import dev.sitegate.site.ContentStep;
import dev.sitegate.site.Drift;
import dev.sitegate.site.Things;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a template has gained, and how a site has drifted from it. */
class GainsTest {
  private static final String ROLLOUT = "'siteGateRollout':'r1'";
  private static final String BEFORE =
      """
      {'columns':[{'name':'Due','type':'date'}],
       'libraries':[{'name':'Documents','folders':['Tax','Old','For {{name}}']}],
       'lists':[{'name':'Tasks','columns':['Due'],'items':[{'Title':'One'}]},{'name':'Risks'}]}""";
  private static final String AFTER =
      """
      {'columns':[{'name':'Due','type':'date'},{'name':'Fee','type':'number'}],
       'libraries':[{'name':'Documents','folders':['Tax/2031','Old/New/Newer','For {{name}}','Audit']}],
       'lists':[{'name':'Tasks','columns':['Due','Fee'],'items':[{'Title':'One'},{'Title':'Two'}]},
                {'name':'Risks','columns':['Fee']},{'name':'Calls','columns':['Due']}]}""";

  private final Builds builds = new Builds();
  private final Life life = new Life(builds, "C-1");

  @AfterEach
  void stop() {
    builds.close();
  }

  @TempDir Path folder;

  private SiteEditor built() {
    life.deploy(folder, "law", BEFORE);
    life.build("'name':'Acme','template':'law'");
    return builds.local.editor(life.site.siteId());
  }

  @Test
  void aRolloutAddsTheGainsAndNothingThatPeopleDeleted() {
    SiteEditor editor = built();
    editor.deleteItem("Tasks", 0);
    editor.deleteList("Risks");
    editor.deleteFolder("Old");
    life.deploy(folder, "law", AFTER);
    builds.waitedOn.clear();

    life.build(ROLLOUT);

    SiteReport site = life.report();
    assertThat(site.lists()).containsExactly("Documents", "Tasks", "Calls");
    assertThat(site.columns()).contains("Fee", "Tasks/Fee", "Calls/Due");
    assertThat(site.items()).extracting(item -> item.fields().get("Title")).containsExactly("Two");
    assertThat(site.folders())
        .containsExactlyInAnyOrder(
            "Documents/Tax", "Documents/Tax/2031", "Documents/For Acme", "Documents/Audit");
    assertThat(builds.waitedOn).isEmpty();
    assertThat(builds.warnings)
        .extracting(warning -> warning.replaceAll(" was skipped.*", ""))
        .containsExactly(
            "columns of Risks: Fee",
            "folders in Documents/Old: New",
            "folders in Documents/Old/New: Newer");
    assertThat(life.lifecycle.gains(life.record)).isEqualTo(Lifecycle.Gains.NONE);
  }

  @Test
  void thePreviewAsksNothingOfTheTenantAndItsPriceHolds() {
    built();
    life.deploy(folder, "law", AFTER);
    TenantReport before = builds.local.report();

    Lifecycle.Gains gains = life.lifecycle.gains(life.record);
    assertThat(builds.local.report().requests()).isEqualTo(before.requests());
    assertThat(gains.labels()).hasSize(10).contains("items in Tasks: Two", "lists: Calls");
    assertThat(life.send(ROLLOUT).price()).isEqualTo(gains.cost().units());

    Builds.done(life.run());
    assertThat(builds.local.report().resourceUnits() - before.resourceUnits())
        .isEqualTo(gains.cost().units());
  }

  /** One plan with a step of nearly every kind, taken apart and put together by the same rules. */
  @Test
  void aWholeTemplateCanBeRolledOut() {
    life.deploy(folder, "law", "{}");
    life.build("'name':'Acme','template':'law'");
    life.deploy(
        folder,
        "law",
        AFTER
            .replaceFirst(
                "\\{",
                "{'team':{'channels':[{'name':'Deals'}]},'pages':[{'name':'Hi','text':['Hi']}],'homePage':'Hi',")
            .replace("'Audit']", "'Audit'],'restricted':[{'path':'Audit','people':['ann@']}]"));

    life.build(ROLLOUT);

    assertThat(builds.warnings).isEmpty();
    assertThat(life.lifecycle.drift(life.record, builds.tenant).orElseThrow().missing()).isEmpty();
  }

  @Test
  void aLinkToADeletedListIsSkippedAndItsNeighboursAndViewsAreNot() {
    String template =
        "{'lists':[{'name':'Risks'},{'name':'Tasks','views':[%s]}],'navigation':[{'title':'Work','children':[%s]}]}";
    String view = "{'name':'%s','columns':['Title']}";
    String link = "{'title':'To %1$s','list':'%1$s'}";
    String web = "{'title':'Web','url':'https://contoso.example/'}";
    life.deploy(folder, "law", template.formatted(view.formatted("A"), web));
    life.build("'name':'Acme','template':'law'");
    builds.local.editor(life.site.siteId()).deleteList("Risks");
    life.deploy(
        folder,
        "law",
        template.formatted(
            view.formatted("A") + "," + view.formatted("B"),
            String.join(",", web, link.formatted("Risks"), link.formatted("Tasks"))));
    assertThat(life.lifecycle.gains(life.record).labels())
        .containsExactly("views of Tasks: B", "navigation: To Risks", "navigation: To Tasks");

    life.build(ROLLOUT);

    assertThat(builds.warnings).singleElement().asString().startsWith("navigation: To Risks");
    assertThat(life.report().features().toString()).contains("To Tasks").doesNotContain("To Risks");
    assertThat(life.lifecycle.drift(life.record, builds.tenant).orElseThrow().missing())
        .containsExactly("list Risks", "navigation: To Risks");
  }

  @Test
  void aRenameIsNoGainAndHidesNone() {
    built();
    life.deploy(folder, "law", AFTER);
    Lifecycle.Gains gains = life.lifecycle.gains(life.record);

    life.build("'update':true,'name':'Apex'");

    assertThat(life.report().lists()).doesNotContain("Calls");
    assertThat(life.lifecycle.gains(life.record)).isEqualTo(gains);
  }

  @Test
  void aSiteWhoseTemplateCouldNotBeReadIsTakenToHaveAllOfIt() throws IOException {
    built().deleteList("Risks");
    life.deploy(folder, "law", "{'lists':[{'name':'{{fields.code}}'}]}");
    life.loseRegister();
    Files.delete(folder.resolve("law.json"));
    life.deploy(folder, "other", "{}");
    life.loseRegister();
    life.deploy(folder, "law", BEFORE);

    life.build(ROLLOUT);

    assertThat(life.report().lists()).doesNotContain("Risks");
  }

  @Test
  void driftTellsWhatIsMissingGainedAndExtraAndWritesNothing() {
    SiteEditor editor = built();
    editor.deleteList("Tasks");
    editor.deleteFolder("Old");
    editor.addList("Lunch", false);
    life.deploy(folder, "law", BEFORE.replace("'Old'", "'Old','Audit'"));
    long writes = builds.writes();

    Drift drift = life.lifecycle.drift(life.record, builds.tenant).orElseThrow();

    assertThat(drift.missing())
        .containsExactly(
            "columns of Tasks: Due",
            "columns of Tasks: SiteGateKey",
            "folder Documents/Audit",
            "folder Documents/Old",
            "items in Tasks: One",
            "list Tasks");
    assertThat(drift.gained()).containsExactly("folders in Documents: Audit");
    assertThat(drift.extra()).containsExactly("Lunch");
    assertThat(builds.writes()).isEqualTo(writes);
  }

  /** Registers hold these keys. If one changed, a rollout would bring back what was deleted. */
  @Test
  void theKeysOfThingsNeverChange() {
    assertThat(
            Builds.engagement().stream()
                .filter(ContentStep.class::isInstance)
                .map(step -> Things.of(step).get(0))
                .map(thing -> thing.key() + " " + thing.label()))
        .contains(
            "SUeglvQk folders in Documents: Meetings",
            "MBnrx21Y content type Agreement: Counterparty",
            "bjThufkD content types of Legal papers: Agreement",
            "AGECKtr- columns of Project plan: TargetDate",
            "O8tAZxyf files in Documents/Finance: Timesheet.csv",
            "uwpAAPDl pages: Welcome.aspx");
  }
}
