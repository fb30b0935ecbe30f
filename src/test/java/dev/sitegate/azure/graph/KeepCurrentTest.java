package dev.sitegate.azure.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.tenant.SiteReport;
import dev.sitegate.site.FinishedSite;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Updates, reapplies, closing and reopening. */
class KeepCurrentTest {
  private static final String ACME =
      "'name':'Acme','template':'minimal','owners':['ann@'],'members':['bob@','cy@']";

  private final Builds builds = new Builds();
  private final Life life = new Life(builds, "C-1");

  @AfterEach
  void stop() {
    builds.close();
  }

  @Test
  void theTitleAndPeopleFollowAndTheUrlStays() {
    life.build(ACME);
    SiteReport before = life.report();

    life.send("'update':true,'name':'Apex'").send("'update':true,'owners':['dee@']");
    assertThat(life.price()).isOne();
    life.build("'update':true,'members':['bob@','eve@']");

    assertThat(life.report().displayName()).isEqualTo("Apex");
    assertThat(life.report().description()).contains("Apex");
    assertThat(life.report().url()).isEqualTo(before.url());
    assertThat(life.report().lists()).isEqualTo(before.lists());
    assertThat(life.people()).isEqualTo("dee / bob dee eve");
  }

  @Test
  void someoneWhoWasThereBeforeBeingNamedIsNeverRemoved() {
    life.build(ACME);
    life.byHand(true, "members", "hal");
    life.byHand(true, "members", "ivy");

    life.build("'update':true,'members':['bob@','hal@']");
    life.build("'update':true,'members':[]");

    assertThat(life.people()).isEqualTo("ann / ann hal ivy");
  }

  @Test
  void theLastOwnerStaysUntilThereIsAnother() {
    life.build(ACME);

    life.build("'update':true,'owners':['new@elsewhere.example']");
    assertThat(life.people()).isEqualTo("ann / ann bob cy");
    assertThat(builds.warnings).anyMatch(it -> it.contains("has no other"));

    life.build("'update':true,'owners':['dee@']");
    assertThat(life.people()).isEqualTo("dee / bob cy dee");
  }

  @Test
  void someoneWhoWasNoUserYetIsAddedOnceTheyAre() {
    life.build("'name':'Acme','template':'minimal','members':['gil@guest.example']");
    builds.local.admin().addUser("gil#EXT#", "gil@guest.example");

    life.build("'update':true,'name':'Acme'");

    assertThat(life.people()).isEqualTo("admin / admin gil");
  }

  @Test
  void someoneWhomAnOwnerRemovedStaysOutUnlessNewlyNamed() {
    life.build(ACME);
    life.byHand(false, "members", "bob");

    life.build("'update':true," + ACME);
    life.build("'reapply':true," + ACME);
    life.build("'offboard':true");
    life.build("'reopen':true");
    assertThat(life.people()).isEqualTo("ann / ann cy");

    life.build("'update':true,'members':['cy@']");
    life.build("'update':true," + ACME);
    assertThat(life.people()).isEqualTo("ann / ann bob cy");
  }

  @Test
  void theDefaultOwnerStaysUntilOwnersAreNamed() {
    life.build("'update':true,'name':'Acme','template':'minimal'");
    life.build("'update':true,'members':['bob@']");
    assertThat(life.people()).isEqualTo("admin / admin bob");

    life.build("'update':true,'owners':['ann@']");
    assertThat(life.people()).isEqualTo("ann / ann bob");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReapplyBringsNoDefaultOwnerAndNoOtherTemplate(boolean lost) {
    life.build(ACME);
    SiteReport before = life.report();
    if (lost) {
      life.loseRegister();
    }

    life.build("'name':'Other','reapply':true");

    assertThat(life.report()).isEqualTo(before);
    assertThat(builds.tenant.findFinishedSite(life.id).orElseThrow().name()).isEqualTo("Acme");
  }

  /** As under the ladder, where the build knows only what its ticket says. */
  @Test
  void norDoesOneWithNoRegister() {
    life.build(ACME);
    SiteReport before = life.report();
    life.record = CustomerRecord.blank(life.id, Instant.EPOCH);

    life.build("'name':'Acme','template':'minimal','reapply':true");

    assertThat(life.report()).isEqualTo(before);
  }

  @Test
  void aLostRegisterForgetsNobody() {
    life.build(ACME);
    life.loseRegister();

    life.build("'update':true,'owners':['dee@']");
    assertThat(life.people()).isEqualTo("dee / bob cy dee");

    life.build("'offboard':true");
    assertThat(life.people()).isEqualTo("dee / dee");
  }

  @Test
  void someoneWhomAFailedUpdateAddedIsStillSiteGates() {
    life.build(ACME);
    life.activity =
        (step, site) ->
            step instanceof Step.MarkFinished
                ? new StepResult.Permanent("refused")
                : builds.tenant.run(step, site);
    Builds.permanentReason(life.send("'update':true,'owners':['dee@']").run());
    life.activity = builds.tenant::run;

    life.build("'update':true,'owners':['eve@']");

    assertThat(life.people()).isEqualTo("eve / bob cy eve");
  }

  @Test
  void onlyAChangeOfTemplateAddsContent() {
    life.build(ACME);
    life.build("'update':true,'template':'standard'");
    assertThat(life.report().lists()).contains("Actions");

    builds.local.editor(life.site.siteId()).deleteList("Actions");
    life.build("'update':true,'name':'Apex','template':'standard'");
    assertThat(life.report().lists()).doesNotContain("Actions");
  }

  @Test
  void closingRemovesEveryMemberAndArchivesTheTeamUntilItIsReopened(@TempDir Path folder) {
    life.deploy(folder, "minimal", "{'team':{}}");
    life.build(ACME);
    life.byHand(true, "members", "hal");

    life.send("'update':true,'name':'Apex'").send("'update':true,'owners':['dee@']");
    life.build("'offboard':true");
    assertThat(life.people()).isEqualTo("dee / dee");
    assertThat(life.report().displayName()).isEqualTo("Apex");
    assertThat(life.report().features()).containsEntry("teamArchived", true);
    assertThat(builds.tenant.findFinishedSite(life.id).orElseThrow().closed()).isTrue();

    life.build("'reopen':true");
    assertThat(life.people()).isEqualTo("dee / bob cy dee hal");
    assertThat(life.report().features())
        .containsEntry("teamArchived", false)
        .containsEntry("closed", false);
  }

  @Test
  void closingBeforeThereIsASiteBuildsNothingAndReopeningBuildsIt() {
    life.send(ACME).build("'offboard':true");
    assertThat(builds.writes()).isZero();

    life.build("'reopen':true");
    assertThat(life.people()).isEqualTo("ann / ann bob cy");
    assertThat(life.report().finished()).isTrue();
  }

  @Test
  void aReapplyThatHasNoRecordDoesNotReopen() {
    life.build(ACME);
    life.build("'offboard':true");
    life.record = CustomerRecord.blank(life.id, Instant.EPOCH);

    assertThat(Builds.permanentReason(life.send("'reapply':true," + ACME).run()))
        .contains("closed");
    assertThat(life.people()).isEqualTo("ann / ann");
  }

  @Test
  void hundredsOfMembersAreAllRemovedAndAllComeBack() {
    String members = Life.many(250);
    life.build("'name':'Acme','template':'minimal','members':[" + members + "]");

    life.build("'offboard':true");
    assertThat(life.people()).isEqualTo("admin / admin");

    life.build("'reopen':true");
    assertThat(life.report().members()).hasSize(251);
  }

  @Test
  void aSiteOfTheFirstReleaseIsNotGivenTheDefaultTemplateOnAGuess() {
    CustomerRequest minimal = life.send(ACME).record.wanted().request();
    builds.build(minimal);
    assertThat(builds.tenant.findFinishedSite(life.id).orElseThrow())
        .extracting(FinishedSite::name, FinishedSite::template, FinishedSite::url)
        .containsExactly("Acme", null, life.report().url());
    life.loseRegister();

    assertThat(Builds.permanentReason(life.send("'name':'Acme','reapply':true").run()))
        .contains("name its template");
    assertThat(life.report().lists()).containsExactly("Documents");

    life.build("'reapply':true,'name':'Acme','template':'minimal'");
    assertThat(builds.tenant.findFinishedSite(life.id).orElseThrow().template())
        .isEqualTo("minimal");
  }

  @Test
  void onASiteOfTheFirstReleaseTheRegisterSaysWhomSiteGateAdded() {
    builds.build(life.send("'name':'Acme','members':['bob@']").record.wanted().request());
    life.enter(life.record.wanted(), builds.tenant.findFinishedSite(life.id).orElseThrow());

    life.build("'update':true,'members':['cy@']");

    assertThat(life.people()).isEqualTo("lead / cy lead");
  }

  @Test
  void theListingHasEveryFinishedSiteAndNoOther() {
    builds.local.admin().addExistingSites(2);
    life.build(ACME);
    new Life(builds, "C-2").build("'name':'Beta','template':'minimal'");
    builds.local.admin().limitPagesTo(1);

    List<FinishedSite> found = new ArrayList<>();
    for (String after = ""; after != null; ) {
      FinishedSite.Page page = builds.tenant.finishedSites(after);
      found.addAll(page.sites());
      after = page.next();
    }

    assertThat(found).extracting(FinishedSite::name).containsExactly("Acme", "Beta");
    assertThat(found.get(0))
        .isEqualTo(
            new FinishedSite(
                life.id, "Acme", "minimal", false, life.site.groupId(), life.site.url()));
  }
}
