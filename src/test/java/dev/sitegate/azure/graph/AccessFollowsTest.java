package dev.sitegate.azure.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.message.InvalidRequestException;
import dev.sitegate.sandbox.tenant.Mishap;
import dev.sitegate.site.Site;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What SiteGate granted, it takes back. */
class AccessFollowsTest extends AccessFixture {
  @BeforeEach
  void deployTheFirstVersion() throws IOException {
    deployVersion("v1");
  }

  @Test
  void aNewPartnerTakesTheOldOnesPlaceEvenInWhatWasSharedInside() {
    life.build(ACME);
    shareAFileInPartners();

    life.build("'update':true,'fields':{'partner':'Quinn, Q <quinn@contoso.example>; ray@'}");

    assertThat(who(PARTNERS)).isEqualTo("ann:own quinn:edit ray:edit");
    assertThat(who(PARTNERS + "/Fees.txt")).isEqualTo("ann:own zed:read");
  }

  @Test
  void aRolloutPreviewsAndMakesEveryChangeToAccess() throws IOException {
    life.build(ACME);
    deployVersion("v2");

    assertThat(life.preview())
        .startsWith(
            "access: restrict Documents/Payroll",
            "access: change finance@contoso.example from edit to read in Billing",
            "access: remove leaver@contoso.example from Billing",
            "access: set external sharing to off",
            "create: folder Documents/Letters");
    life.build(ROLLOUT);

    assertThat(who("Billing")).isEqualTo("ann:own finance:read");
    assertThat(who("Documents/Payroll")).isEqualTo("ann:own");
    assertThat(life.report().features()).containsEntry("sharing", "off");
    assertThat(life.preview()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCorrectionUndoesWhatAFailedFirstBuildGave(boolean withRegister) {
    builds.local.failOnce(it -> it.path().endsWith("/columns"), new Mishap.Status(400));
    Builds.permanentReason(life.send(ACME).run());
    if (!withRegister) {
      life.record = CustomerRecord.blank(life.id, Instant.EPOCH);
    }

    life.build("'name':'Apex','owners':['dee@'],'fields':{'partner':'quinn@'}");

    assertThat(life.report().displayName()).isEqualTo("Apex");
    assertThat(life.people()).isEqualTo("dee / dee");
    assertThat(who(PARTNERS)).isEqualTo("dee:own quinn:edit");
  }

  @Test
  void anOwnerWhomTheTemplateDropsGoes() {
    deploy("{'owners':['old@']}");
    life.build(ACME);
    deploy("{}");

    life.build("'name':'Acme','reapply':true");

    assertThat(life.people()).isEqualTo("ann / ann bob");
  }

  @Test
  void aReapplyThatNamesAnOwnerKeepsTheDefaultOne() {
    deploy("{}");
    life.build("'name':'Acme'");

    life.build("'name':'Acme','reapply':true,'owners':['ann@']");
    life.build("'update':true,'name':'Apex'");

    assertThat(life.people()).isEqualTo("admin ann / admin ann");
  }

  @Test
  void aPlaceThatASiteGainsIsNeverOpenEvenIfEveryWriteLosesItsReplyOnce() {
    deploy("{}");
    life.build(ACME);
    deploy(
        """
        {'libraries':[{'name':'Documents','files':[{'path':'A/Pay/May.txt','text':'x'}],'restricted':[{'path':'A/Pay'}]},
                      {'name':'Board','restricted':[{'people':['pat@']}]}],
         'lists':[{'name':'Fees','items':[{'Title':'x'}],'restricted':[{'people':['pat@'],'access':'read'}]}]}""");
    assertAfterEachWriteThatNoneOpens("bob", "Documents/A/Pay", "Board", "Fees");
    Set<String> seen = new HashSet<>();
    builds.local.failAlways(
        it -> it.isWrite() && seen.add(it.method() + it.path()), new Mishap.LostReply());
    life.activity = builds::untilAnswered;

    life.build(ROLLOUT);

    assertThat(life.report().lists()).containsExactly("Documents", "Board", "Fees");
    assertThat(life.report().folders()).containsExactly("Documents/A", "Documents/A/Pay");
    assertThat(List.of(who("Documents/A/Pay/May.txt"), who("Board"), who("Fees")))
        .containsExactly("ann:own", "ann:own pat:edit", "ann:own pat:read");
  }

  @Test
  void aPlaceThatWasOpenedIsClosedBeforeItGetsAFile() {
    String template =
        "{'libraries':[{'name':'Documents','folders':['Pay'],'restricted':[{'path':'Pay','people':['pat@']}]%s}]}";
    deploy(template.formatted(""));
    life.build(ACME);
    owner().access().restoreInheritance("Documents/Pay");
    deploy(template.formatted(",'files':[{'path':'Pay/May.txt','text':'x'}]"));
    assertAfterEachWriteThatNoneOpens("bob", "Documents/Pay/May.txt");

    life.build(ROLLOUT);

    assertThat(who("Documents/Pay/May.txt")).isEqualTo("ann:own pat:edit");
    assertThat(warnings()).contains("is closed again");
  }

  @Test
  void aRenamedPlaceIsStillFollowed() {
    life.build(ACME);
    owner().renameFolder("Partners only", "Partners");

    life.build("'update':true,'fields':{'partner':'quinn@'}");

    assertThat(who("Documents/Partners")).isEqualTo("ann:own quinn:edit");
  }

  @Test
  void aPlaceThatTheTemplateNoLongerRestrictsStaysClosedAndLosesItsGrants() {
    life.build(ACME);
    deploy("{}");

    life.build(ROLLOUT);

    assertThat(who(PARTNERS)).isEqualTo("ann:own");
    assertThat(warnings()).contains("stays closed");
  }

  @Test
  void aDroppedRestrictionTakesTheCopiesOfItsGrantsEvenIfThePlaceWasOpened() {
    life.build(ACME);
    shareAFileInPartners();
    owner().access().restoreInheritance(PARTNERS);
    deploy("{}");

    life.build(ROLLOUT);

    assertThat(who(PARTNERS + "/Fees.txt")).isEqualTo("ann:own zed:read");
  }

  @Test
  void membersLoseWhatWasSharedWhileAPlaceWasLoosened() {
    life.build(ACME);
    owner().access().share(PARTNERS, "Members", "Edit");
    shareAFileInPartners();

    life.build(ROLLOUT);

    assertThat(who(PARTNERS + "/Fees.txt")).isEqualTo("ann:own pat:edit zed:read");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRestrictionThatMovesOutwardsEvictsFromTheOldPlace(boolean whileClosed) {
    String template = "{'libraries':[{'name':'Board','folders':['A'],'restricted':[{%s}]}]}";
    deploy(template.formatted("'path':'A','people':['pat@']"));
    life.build(ACME);
    owner().access().shareWith("Board/A", "zed@contoso.example", "Read");
    if (whileClosed) {
      life.build("'offboard':true");
    }
    deploy(template.formatted(""));

    life.build(whileClosed ? "'reopen':true" : ROLLOUT);

    assertThat(who("Board/A")).isEqualTo("ann:own");
  }

  @Test
  void aFolderThatACorrectionAddsIsNeverOpenToThoseWhomTheFailedBuildLetIn() {
    String template = "{'libraries':[{'name':'Board','restricted':[{'people':['pat@']}%s}]}";
    deploy(template.formatted("]"));
    builds.local.failOnce(it -> it.path().endsWith("/members/$ref"), new Mishap.Status(400));
    Builds.permanentReason(life.send("'name':'Acme','owners':['ann@']").run());
    life.site = new Site(builds.local.groupIds().get(0), null, null);
    assertThat(who("Board")).isEqualTo("ann:own pat:edit");
    deploy(template.formatted(",{'path':'Pay'}],'folders':['Pay']"));
    assertAfterEachWriteThatNoneOpens("pat", "Board/Pay");

    life.build(ACME);

    assertThat(who("Board/Pay")).isEqualTo("ann:own");
  }

  @Test
  void aPlaceThatSharePointDoesNotShowYetIsNotTakenForDeleted() {
    builds.local.failOnce(it -> it.path().contains("/items("), new Mishap.Status(404));

    life.build(ACME);

    assertThat(who(PARTNERS)).isEqualTo("ann:own pat:edit");
  }

  @Test
  void aMembershipThatSiteGateBringsBackIsItsToTakeAway() {
    life.build(ACME);
    life.byHand(true, "members", "hal");
    life.build("'update':true,'members':['hal@']");
    life.byHand(false, "members", "hal");
    life.build("'update':true,'owners':['ann@','hal@']");
    assertThat(life.people()).isEqualTo("ann hal / ann hal");

    life.build("'update':true,'owners':['ann@'],'members':[]");

    assertThat(life.people()).isEqualTo("ann / ann");
  }

  @Test
  void anAdoptionThatStopsOnceBoundNeverCostsTheSiteItsOwner() {
    deploy("{}");
    builds.local.admin().addExistingSites(1);
    builds.local.failOnce(it -> it.path().endsWith("/extensions"), new Mishap.Status(400));
    Builds.permanentReason(life.send(ACME + ",'adoptSiteUrl':'" + Life.LEGACY + "1'").run());

    life.build(ACME);

    assertThat(life.people()).isEqualTo("ann founder / ann bob founder veteran");
  }

  @Test
  void membersMayKeepAPlaceAtALevelUntilTheTemplateSaysOtherwise() {
    String template = "{'libraries':[{'name':'Policies','restricted':[{'people':['pat@']%s}]}]}";
    deploy(template.formatted(",'members':'read'"));
    life.build(ACME);
    assertThat(who("Policies")).isEqualTo("ann:own bob:read pat:edit");

    deploy(template.formatted(""));
    life.build(ROLLOUT);

    assertThat(who("Policies")).isEqualTo("ann:own pat:edit");
  }

  @Test
  void theResultNamesWhomOwnersAddedAndRemoved() {
    life.build(ACME);
    life.byHand(true, "members", "hal");
    life.byHand(false, "members", "bob");
    owner().access().shareWith(PARTNERS, "zed@contoso.example", "Read");

    life.build("'update':true,'name':'Apex'");

    assertThat(builds.warnings)
        .containsExactlyInAnyOrder(
            "not asked for, and left in Documents/Partners only: zed@contoso.example",
            "not asked for, and left in the members: hal@contoso.example",
            "removed or narrowed by hand in the members, and left so: bob@contoso.example");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'libraries':[{'name':'B','restricted':[{'when':{'tier':'Gold'}}]}]",
        "'lists':[{'name':'B','restricted':{'value':[{}],'when':{'tier':'Gold'}}}]",
        "'libraries':[{'name':'Documents','when':{'tier':'Gold'},'folders':['A'],'restricted':[{'path':'A'}]}]",
        "'extends':'base','libraries':[{'name':'B','when':{'tier':'Gold'},'restricted':[{}]}]",
        "'useAdminApi':true,'sharing':{'value':'off','when':{'tier':'Gold'}}"
      })
  void aMessageThatLacksTheFieldOfAConditionalGuardIsRejected(String keys) {
    life.deploy(folder, "base", "{'libraries':[{'name':'B'}]}");
    deploy("{" + keys + "}");

    assertThatThrownBy(() -> life.send("'name':'Acme'"))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining("fields.tier is missing");
    life.build("'name':'Acme','fields':{'tier':'Bronze'}");
  }

  @Test
  void aRestrictedLibraryThatOnlySomeCustomersHaveNeedsNoField() {
    deploy("{'libraries':[{'name':'B','when':{'tier':'Gold'},'restricted':[{}]}]}");

    life.build("'name':'Acme'");

    assertThat(life.report().lists()).containsExactly("Documents");
  }

  @Test
  void noCountChangesWhoIsSiteGates() {
    deploy("{}");
    life.build("'name':'Acme','owners':['ann@'],'members':[" + Life.many(400) + "]");
    life.byHand(true, "members", "hal");
    life.build("'update':true,'members':['hal@'," + Life.many(400) + "]");

    life.build("'update':true,'members':[]");

    assertThat(life.people()).isEqualTo("ann / ann hal");
  }

  @Test
  void aGuestWhomTheTenantRefusesIsAWarningAndHoldsNobodyUp() {
    life.build(ACME);
    builds.local.admin().addUser("gil_x.example#EXT#@contoso.example", "gil@x.example");
    builds.local.admin().barGuests();

    life.build("'update':true,'members':['gil@x.example','cy@']");

    assertThat(life.people()).isEqualTo("ann / ann cy");
    assertThat(builds.warnings).singleElement().asString().contains("the guest gil_x.example");
  }

  @Test
  void aDemotedOwnerStaysAMember() {
    life.build(ACME);

    life.build("'update':true,'owners':['dee@'],'members':['ann@']");

    assertThat(life.people()).isEqualTo("dee / ann dee");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLockedOrArchivedSiteStillLosesItsMembersAtOnce(boolean archived) {
    life.build(ACME);
    if (archived) {
      owner().access().archive();
    } else {
      owner().access().setLock("NoAccess");
    }
    builds.waitedOn.clear();

    assertThat(Builds.permanentReason(life.send("'update':true,'members':[]").run()))
        .contains("locked or archived");

    assertThat(life.people()).isEqualTo("ann / ann");
    assertThat(builds.waitedOn).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLeaverLeavesTheTeamAtOnceOrTheResultSaysWhyNot(boolean permitted) {
    deploy("{'team':{}}");
    life.build(ACME);
    if (!permitted) {
      builds.local.admin().denyTeamMembers();
    }

    life.build("'update':true,'members':[]");

    assertThat(life.people()).isEqualTo("ann / ann");
    assertThat(life.report().features().get("teamMembers").toString().contains("bob@"))
        .isEqualTo(!permitted);
    assertThat(warnings().contains("TeamMember.ReadWriteNonOwnerRole.All")).isEqualTo(!permitted);
  }

  @Test
  void staleReadsOfTheMarkerLoseNothing() {
    builds.local.admin().lagExtensions();
    life.build(ACME);
    life.build("'update':true,'members':['cy@']");
    life.build("'offboard':true");
    life.build("'reopen':true");

    life.build("'update':true,'name':'Apex'");

    assertThat(life.people()).isEqualTo("ann / ann cy");
    assertThat(life.report().features()).containsEntry("closed", false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'offboard':true | true",
        "'update':true,'members':[] | true",
        "'update':true,'members':['cy@'] | false",
        "'update':true,'name':'Apex' | false",
        "'name':'Acme','reapply':true | false"
      })
  void aRequestThatOnlyTakesAwayIsKnownAsOne(String keys, boolean expected) {
    life.build(ACME);

    assertThat(life.lifecycle.onlyTakesAway(life.send(keys).record)).isEqualTo(expected);
  }

  private void shareAFileInPartners() {
    owner().saveFile("Partners only/Fees.txt", "x");
    owner().access().shareWith(PARTNERS + "/Fees.txt", "zed@contoso.example", "Read");
  }
}
