package dev.sitegate.release;

import static dev.sitegate.release.Sites.grants;
import static dev.sitegate.release.Sites.people;
import static dev.sitegate.release.Sites.texts;
import static dev.sitegate.release.UpgradedApp.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sitegate.audit.AuditEntry;
import dev.sitegate.customer.RegisterStore;
import dev.sitegate.message.CustomerId;
import dev.sitegate.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Today's code takes over from release 5560277, and finishes what it left. The first tests look at
 * how that went. Each of the others then changes a finished site of its own.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LifecycleUpgradeIT {
  private static final int BEFORE_ANY_CHANGE = 0;
  private static final String PARTNER = "Documents/Partners only: partner [Contribute]";
  private static final String NEW_PARTNER = "Documents/Partners only: new.partner [Contribute]";
  private static final String AUDITOR = "Documents/Partners only: auditor [Read]";
  private static final String FINANCE = "Billing: finance [Contribute]";
  private static final String LEAVER = "Billing: leaver [Contribute]";

  private static LifecycleRelease release;
  private static Recording recording;
  private static UpgradedApp app;
  private static List<String> lineAtFirst;

  @BeforeAll
  static void upgrade(@TempDir Path scratch) throws IOException {
    release = new LifecycleRelease(scratch);
    recording = release.recording;
    app = release.app;
    release.load();
    lineAtFirst = app.line();
    app.post("resume");
    release.awaitAnswers(ids("building", "waiting"));
  }

  @AfterAll
  static void stop() {
    if (release != null) {
      release.close();
    }
  }

  @Test
  @Order(BEFORE_ANY_CHANGE)
  void buildsInFlightEndAsTheReleaseWouldHaveEndedThem() {
    assertThat(ids("building")).hasSize(19);
    assertBuiltAsTheReleaseWould(ids("building"));
  }

  @Test
  @Order(BEFORE_ANY_CHANGE)
  void waitersKeepTheirPlacesAndAreServed() {
    assertThat(lineAtFirst)
        .containsSubsequence("waiter-update", "waiter-urgent", "waiter-new", "waiter-rollout")
        .contains("waiter-offboard");
    assertThat(ids("waiting")).hasSize(6);
    assertBuiltAsTheReleaseWould(ids("waiting"));
  }

  @Test
  @Order(BEFORE_ANY_CHANGE)
  void everyOpenMessageGetsOneResultAndNobodyASecondSite() {
    // One customer has two messages open.
    List<String> askers = new ArrayList<>(ids("building", "waiting"));
    askers.add("overtaken");

    List<JsonNode> results =
        patiently().until(app.sandbox::results, all -> all.size() >= askers.size());

    assertThat(results)
        .extracting(result -> result.at("/data/customerId").asText())
        .containsExactlyInAnyOrderElementsOf(askers);
    assertThat(results)
        .extracting(result -> result.at("/data/outcome").asText())
        .containsOnly("completed");
    assertThat(results)
        .extracting(result -> result.at("/data/correlationId").asText())
        .contains("crm-at-grant", "crm-updating", "crm-team-wait", "crm-waiter-offboard");
    // Those of planning, waiter-new and waiter-urgent are new.
    assertThat(app.sites().count()).isEqualTo(recording.lines("tenant.jsonl").size() + 3);
    assertThat(app.sandbox.bus().deadLetterCount(Sandbox.QUEUE)).isZero();
  }

  @Test
  @Order(BEFORE_ANY_CHANGE)
  void endedCustomersReadAsTheyDid() {
    List<JsonNode> answers = recording.answers("done", "closed", "failed", "cancelled");

    assertThat(answers).hasSize(12);
    for (JsonNode answer : answers) {
      // Reasons may be put in other words.
      JsonNode then =
          ((ObjectNode) release.withTodaysIds(answer)).without(List.of("reason", "firstSeenUtc"));
      String id = then.get("customerId").asText();
      JsonNode now = app.customer(id);
      // The release gave the time of the latest message here.
      assertThat(now.get("firstSeenUtc"))
          .isEqualTo(app.get("story?id=" + id).at("/moments/0/atUtc"));
      assertThat(Sites.covers(now, then)).as("%s has all of %s", now, then).isTrue();
    }
    assertThat(app.customer("failed").get("reason").asText()).contains("400");
  }

  @Test
  @Order(BEFORE_ANY_CHANGE)
  void sitesThatNobodyAskedAboutAreLeftAsTheyWere() {
    Sites sites = app.sites();

    for (String id : ids("done", "closed", "failed")) {
      sites.assertOneJustLike(release.site(id, "tenant.jsonl"));
    }
  }

  @Test
  @Order(BEFORE_ANY_CHANGE)
  void theRolloutGoesOnCounting() {
    patiently()
        .untilAsserted(
            () ->
                assertThat(app.get("status").get("rollouts"))
                    .singleElement()
                    .extracting(it -> it.get("queued").asInt(), it -> it.get("done").asInt())
                    .containsExactly(3, 3));
  }

  @Test
  void theRegistersRowsAreListedAndCanBeWrittenOver() {
    RegisterStore register = release.storedRegister();
    RegisterStore.Versioned row = register.find(new CustomerId("hand-edited")).orElseThrow();

    assertThat(register.replace(row.version(), row.record())).isTrue();

    assertThat(register.listings())
        .extracting(listing -> listing.customerId().value())
        .containsExactlyInAnyOrderElementsOf(
            ids("building", "waiting", "done", "closed", "failed", "cancelled"));
    assertThat(register.listings(row.record().state()))
        .extracting(listing -> listing.customerId().value())
        .containsExactlyInAnyOrderElementsOf(ids("done"));
  }

  @Test
  void theAuditLogReadsNewestFirst() {
    assertThat(release.storedAuditLog().list(null, "", 50))
        .extracting(AuditEntry::action)
        .containsExactly(
            "promote", "cancel", "rollout", "pause", "rollout", "reapply", "reapply", "offboard");
    assertThat(release.storedAuditLog().list(new CustomerId("reopening"), "", 50))
        .extracting(AuditEntry::action)
        .containsExactly("offboard");
  }

  @Test
  void anUpdateRemovesTheMemberThatItDropsAndNobodyElse() {
    JsonNode site = keepMembers("untouched", "anna", "carla");

    assertThat(people(site, "owners")).containsOnly("lead", "records");
    assertThat(people(site, "members")).containsOnly("lead", "records", "clerk", "anna", "carla");
    assertThat(grants(site)).containsOnly(PARTNER, FINANCE, LEAVER);
    assertThat(site.get("sharing").asText()).isEqualTo("existingGuests");
  }

  @Test
  void anUpdateLeavesWhatAnOwnerDidByHand() {
    JsonNode site = keepMembers("hand-edited", "anna", "carla");

    assertThat(people(site, "members")).containsOnly("lead", "records", "clerk", "anna", "friend");
    assertThat(grants(site)).containsOnly(PARTNER, AUDITOR, FINANCE, LEAVER);
    assertThat(texts(site.get("folders")))
        .containsOnly("Documents/Partners only", "Documents/Correspondence");
  }

  @ParameterizedTest
  @ValueSource(strings = {"partner-updated", "partner-reapplied"})
  void theOldPartnerLosesTheFolderAtTheNextUpdate(String id) {

    JsonNode site = keepMembers(id, "anna", "carla");

    assertThat(people(site, "members")).containsOnly("lead", "records", "clerk", "anna", "carla");
    assertThat(grants(site)).containsOnly(NEW_PARTNER, FINANCE, LEAVER);
  }

  @Test
  void anOwnerWhomTheTemplateDroppedGoesAtTheNextUpdate() {
    JsonNode site = keepMembers("owner-dropped", "anna", "carla");

    assertThat(people(site, "owners")).containsOnly("lead", "records");
    assertThat(people(site, "members")).containsOnly("lead", "records", "anna", "carla");
  }

  @Test
  void aClosedSiteReopensWithEveryoneWhoHadAccess() {
    JsonNode site = release.ask("closed", Map.of("reopen", true));

    assertThat(site.get("closed").asBoolean()).isFalse();
    assertThat(people(site, "members"))
        .containsOnly("lead", "records", "clerk", "anna", "ben", "carla", "friend");
    assertThat(grants(site)).containsOnly(PARTNER, AUDITOR, FINANCE, LEAVER);
    assertThat(people(keepMembers("closed", "anna", "carla"), "members"))
        .containsOnly("lead", "records", "clerk", "anna", "carla", "friend");
  }

  @Test
  void anAdoptedSiteKeepsThoseWhoWereThereBeforeThoughTheyWereNamed() {
    JsonNode site = keepMembers("adopted", "anna", "carla");

    assertThat(people(site, "owners")).containsOnly("founder", "lead", "records");
    assertThat(people(site, "members"))
        .containsOnly("founder", "veteran", "lead", "records", "clerk", "anna", "carla");
    assertThat(site.get("displayName").asText()).isEqualTo("Legacy 1");
  }

  @Test
  void membersGoWhetherOrNotTheMarkerHadRoomForThem() {
    List<String> kept =
        IntStream.rangeClosed(1, 300).filter(n -> n % 10 != 0).mapToObj(n -> "m" + n).toList();

    JsonNode site = keepMembers("crowded", kept.toArray(String[]::new));

    assertThat(people(site, "members"))
        .containsAll(kept)
        .contains("lead", "friend")
        .hasSize(kept.size() + 2);
  }

  @Test
  void theDefaultOwnerStaysUntilAnUpdateNamesOwners() {
    JsonNode site = keepMembers("default-owners", "anna", "carla");
    assertThat(people(site, "owners")).containsOnly("admin");
    assertThat(people(site, "members")).containsOnly("admin", "anna", "carla");

    site = release.ask("default-owners", Map.of("update", true, "owners", addresses("lead")));

    assertThat(people(site, "owners")).containsOnly("lead");
    assertThat(people(site, "members")).containsOnly("lead", "anna", "carla");
  }

  @Test
  void aFailedBuildResumes() {
    JsonNode site = release.after("failed", () -> app.post("retry?id=failed"));

    assertThat(people(site, "members"))
        .containsOnly("lead", "records", "clerk", "anna", "ben", "carla");
    assertThat(grants(site)).containsOnly(PARTNER);
    assertThat(site.get("files").findValuesAsText("path"))
        .containsExactly("Documents/Partners only/Timesheet.csv");
  }

  /** Last, as it reaches every site of the template. */
  @Test
  @Order(Integer.MAX_VALUE)
  void aRolloutAddsWhatIsNewAndUndoesNothingThatAnOwnerDid() throws IOException {
    release.editTemplate("law", json -> json.replace("\"Payroll\"", "\"Payroll\", \"Evidence\""));
    patiently()
        .until(() -> app.get("rollout/preview?template=law").toString().contains("Evidence"));

    JsonNode site = release.after("hand-edited", () -> app.post("rollout/send?template=law"));

    assertThat(texts(site.get("folders")))
        .containsOnly("Documents/Partners only", "Documents/Correspondence", "Documents/Evidence");
    assertThat(people(site, "members")).contains("anna", "friend").doesNotContain("carla");
    assertThat(grants(site)).containsOnly(PARTNER, AUDITOR, FINANCE, LEAVER);
  }

  private static JsonNode keepMembers(String id, String... names) {
    return release.ask(id, Map.of("update", true, "members", addresses(names)));
  }

  private static List<String> addresses(String... names) {
    return Stream.of(names).map(name -> name + "@contoso.example").toList();
  }

  private static void assertBuiltAsTheReleaseWould(List<String> ids) {
    assertThat(app.events("failed")).isEmpty();
    Sites sites = app.sites();
    ids.forEach(id -> sites.assertOneJustLike(release.site(id, "sites.jsonl")));
  }

  private static List<String> ids(String... states) {
    return recording.answers(states).stream().map(it -> it.get("customerId").asText()).toList();
  }
}
