package dev.sitegate.azure.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.Json;
import dev.sitegate.sandbox.tenant.AccessEditor;
import dev.sitegate.sandbox.tenant.Mishap;
import dev.sitegate.sandbox.tenant.OtherGroup;
import dev.sitegate.sandbox.tenant.Quirk;
import dev.sitegate.sandbox.tenant.SiteEditor;
import dev.sitegate.sandbox.tenant.SiteReport;
import dev.sitegate.sandbox.tenant.TenantRequest;
import dev.sitegate.site.Plan;
import dev.sitegate.site.Site;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import dev.sitegate.template.InvalidTemplateException;
import dev.sitegate.template.Template;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestrictedTest extends StepContract {
  private static final String FOLDER = "Documents/Partners only";
  private static final String ANN = "ann@contoso.example";
  private static final String CLOSED_TO_ALL_BUT_ANN = "'people': ['" + ANN + "']";

  @Override
  List<Step> steps() {
    return InlineTemplates.plan(
        """
        {'libraries': [
          {'name': 'Documents', 'files': [{'path': 'Partners only/Fees.txt', 'text': 'x'}],
           'restricted': [{'path': 'partners only', 'people': ['ann@contoso.example']}]},
          {'name': 'Board', 'folders': ['Pay'],
           'restricted': [{'people': ['bo@contoso.example'], 'access': 'read'}, {'path': 'Pay'}]}]}
        """);
  }

  @Test
  void onlyThoseNamedMayOpenEachPlace() {
    builds.built(steps());

    assertThat(reported("restricted")).isEqualTo(List.of(FOLDER, "Board", "Board/Pay"));
    assertThat(reported("access"))
        .isEqualTo(
            Map.of(
                FOLDER,
                Map.of(ANN, Set.of("Contribute")),
                "Board",
                Map.of("bo@contoso.example", Set.of("Read")),
                "Board/Pay",
                Map.of()));
  }

  @ParameterizedTest
  @MethodSource("eachWrite")
  void aBuildThatFailsAtAnyWriteLeavesNothingOpenAndTheNextFinishesIt(int n) {
    builds.local.failOnce(TenantRequest.nthWrite(n), new Mishap.Worded(400, "no", "No."));

    assertThat(builds.run(steps())).isInstanceOf(StepResult.Permanent.class);

    for (SiteReport site : builds.local.report().sites()) {
      if (!site.members().isEmpty() || !site.files().isEmpty()) {
        assertThat(reported("restricted")).isEqualTo(List.of(FOLDER, "Board", "Board/Pay"));
      }
    }
    builds.built(steps());
    assertThat(holders()).containsOnlyKeys(ANN);
  }

  @Test
  void aRestrictedFolderIsNotMadeEarlyAsAWitness() {
    assertThat(steps()).extracting(Step::name).containsSubsequence("lists", "folders in Documents");
  }

  @ParameterizedTest
  @CsvSource({
    "POST .+/breakroleinheritance.+, the restriction of Documents/Partners only",
    "POST .+/addroleassignment.+, a change to the access of"
  })
  void aChangeThatIsAcceptedAndIgnoredFailsTheBuildBeforeAnyFile(String request, String what) {
    builds.local.admin().behave(Quirk.ignores(request));

    StepResult last = builds.run(folder(CLOSED_TO_ALL_BUT_ANN));

    assertThat(((StepResult.Setback) last).reason()).contains(what);
    assertThat(builds.onlySite().files()).isEmpty();
    assertThat(builds.onlySite().members()).isEmpty();
  }

  @Test
  void aFolderThatSomeoneHadSharedLosesThoseGrantsAndTheOnesInsideIt() {
    List<Step> open =
        InlineTemplates.plan(
            "{'libraries': [{'name': 'Documents', 'folders': ['Partners only']}]}");
    SiteEditor owner = builds.built(open);
    owner.saveFile(FOLDER + "/Old.txt", "x");
    owner.access().shareWith(FOLDER + "/Old.txt", "yan@contoso.example", "Read");
    owner.access().addLink(FOLDER + "/Old.txt", "anonymous");
    owner.access().shareWith(FOLDER, "zed@contoso.example", "Read");
    owner.access().addToSiteGroup("Owners", "olga@contoso.example");

    Site site = Builds.done(builds.run(folder(CLOSED_TO_ALL_BUT_ANN))).site();

    Map<String, Map<String, String>> who = builds.local.whoCanOpen(site.groupId());
    List<String> owners = List.of(Builds.LEAD, "deputy@contoso.example", "olga@contoso.example");
    assertThat(who.get(FOLDER))
        .containsKeys(ANN)
        .containsKeys(owners.toArray(String[]::new))
        .hasSize(4);
    assertThat(who.get(FOLDER + "/Old.txt")).containsOnlyKeys(owners);
    assertThat(String.join("\n", builds.warnings))
        .contains("zed@", "Old.txt: Members, Visitors, a sharing link and 1 more");
  }

  @Test
  void aReapplyLeavesWhomOwnersAddedOrRemovedAndAddsWhomTheTemplateGained() {
    AccessEditor owner = builds.built(folder(CLOSED_TO_ALL_BUT_ANN)).access();
    owner.revoke(FOLDER, ANN);
    owner.share(FOLDER, "zed@contoso.example", "Read");

    builds.built(folder("'people': ['" + ANN + "', 'cy@contoso.example']"));

    assertThat(holders()).containsOnlyKeys("zed@contoso.example", "cy@contoso.example");
  }

  @Test
  void aFolderThatWasOpenedIsClosedAgainEvenIfThatIsCutShort() {
    builds.built(folder(CLOSED_TO_ALL_BUT_ANN)).access().restoreInheritance(FOLDER);
    builds.local.failOnce(it -> it.path().contains("/breakrole"), new Mishap.LostReply());

    builds.built(folder(CLOSED_TO_ALL_BUT_ANN));

    assertThat(holders()).containsOnlyKeys(ANN);
  }

  @Test
  void groupsAndGuestsGoByTheirOwnLoginsAndTheUnknownAreLeftOut() {
    String id = "00000000-0000-0000-0000-00000000000";
    builds.local.admin().addGroup(new OtherGroup(id + "a", List.of(), true));
    builds.local.admin().addGroup(new OtherGroup(id + "b", List.of("Unified"), false));
    builds.local.admin().addGroup(new OtherGroup(id + "c", List.of(), false));
    builds.local.admin().addUser("gil_x.example#EXT#@contoso.example", "gil@x.example");
    String who =
        "'people': ['gil@x.example', 'nobody@x.example'], 'groups': ['IDA', 'IDb', 'IDc', 'IDd']";

    builds.built(folder(who.replace("ID", id)));

    assertThat(holders())
        .containsOnlyKeys("gil_x.example#ext#@contoso.example", id + "a", id + "b");
    assertThat(builds.warnings).hasSize(3).allMatch(warning -> warning.contains("was left out"));
  }

  @Test
  void aFieldThatNamesAPersonGetsAnAddressAsItsSample() throws IOException {
    byte[] json =
        "{'libraries': [{'name': 'B', 'restricted': [{'people': ['{{fields.partner}}']}]}]}"
            .replace('\'', '"')
            .getBytes(UTF_8);

    assertThat(Template.read(path -> new ByteArrayInputStream(json), "t.json").sampleFields())
        .containsEntry("partner", "partner@contoso.example");
  }

  @Test
  void aFieldThatSaysEveryoneLetsNobodyIn() {
    String plan = Json.write(new Plan(folder(CLOSED_TO_ALL_BUT_ANN))).replace(ANN, "everyone");

    builds.built(Json.read(plan, Plan.class).steps());

    assertThat(holders()).isEmpty();
    assertThat(builds.warnings).singleElement().asString().contains("everyone is not a user");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'path': 'Partner'}",
        "{'path': 'Partners only/Fees.txt'}",
        "{'path': ' / '}",
        "{'path': 'General'}",
        "{}",
        "{'path': 'Partners only', 'groups': ['Partners']}",
        "{'path': 'Partners only', 'people': ['Everyone']}",
        "{'path': 'Partners only', 'access': 'all'}"
      })
  void whatCouldLeaveTheWrongPlaceOpenOrShutIsRefused(String entry) {
    String template =
        "{'team': {}, 'libraries': [{'name': 'Documents', 'folders': ['General'], 'files': [{'path': 'Partners only/Fees.txt', 'text': 'x'}], 'restricted': [%s]}]}";

    assertThatThrownBy(() -> InlineTemplates.plan(template.formatted(entry)))
        .isInstanceOf(InvalidTemplateException.class)
        .hasMessageStartingWith("$.libraries[0].restricted[0]");
  }

  private static List<Step> folder(String who) {
    return InlineTemplates.plan(
        "{'libraries': [{'name': 'Documents', 'files': [{'path': 'Partners only/Fees.txt', 'text': 'x'}], 'restricted': [{'path': 'Partners only', %s}]}]}"
            .formatted(who));
  }

  private Object reported(String key) {
    return builds.onlySite().features().get(key);
  }

  @SuppressWarnings("unchecked")
  private Map<String, Set<String>> holders() {
    return ((Map<String, Map<String, Set<String>>>) reported("access")).get(FOLDER);
  }
}
