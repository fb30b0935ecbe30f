package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.Builds.CONTOSO;
import static dev.sitegate.azure.graph.Builds.done;
import static dev.sitegate.azure.graph.Builds.permanentReason;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.credential.AccessToken;
import com.azure.identity.CredentialUnavailableException;
import dev.sitegate.GraphFailure;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.tenant.Mishap;
import dev.sitegate.sandbox.tenant.SiteReport;
import dev.sitegate.sandbox.tenant.TenantFault;
import dev.sitegate.sandbox.tenant.TenantRequest;
import dev.sitegate.site.Site;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import dev.sitegate.template.Template;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

class GraphFaultsTest {
  private static final List<Step> STEPS = Builds.engagement();
  private static SiteReport untroubled;

  @AutoClose private final Builds builds = new Builds();

  @BeforeAll
  static void buildWithNoFault() {
    try (Builds calm = new Builds()) {
      done(calm.run(STEPS));
      untroubled = calm.onlySite();
    }
  }

  static IntStream eachStep() {
    return IntStream.range(0, STEPS.size()).filter(i -> STEPS.get(i).carefulCost().requests() > 0);
  }

  @ParameterizedTest
  @MethodSource("eachStep")
  void aBuildThatIsDeniedAtAnyStepNamesThePermissionAndThenResumes(int index) {
    Site site = done(builds.run(STEPS.subList(0, index))).site();
    Step step = STEPS.get(index);
    builds.local.failOnce(request -> true, new Mishap.Status(403));

    StepResult.Setback denied = (StepResult.Setback) builds.tenant.run(step, site.forRetry());
    boolean toSite = step.carefulCost().units() > 0;
    assertThat(denied)
        .isInstanceOf(toSite ? StepResult.NotReady.class : StepResult.Permanent.class);
    assertThat(denied.reason()).contains(step.permissions().get(0).role());
    assertThat(builds.tenant.hasFinishedSite(CONTOSO.customerId())).isFalse();

    done(builds.run(STEPS));
    assertThat(builds.onlySite()).isEqualTo(untroubled);
  }

  @ParameterizedTest
  @ValueSource(ints = {408, 500, 502, 504})
  void aPassingErrorIsTransientAndIsNotRepeatedByTheSdk(int status) {
    builds.local.failOnce(TenantRequest::isWrite, new Mishap.Status(status));

    assertThat(firstStep())
        .isInstanceOf(StepResult.Transient.class)
        .asString()
        .contains("answered " + status);
    assertThat(builds.writes()).isOne();
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 302, 403, 404, 502})
  void anHtmlPageIsTransientWhateverItsStatus(int status) {
    builds.local.failOnce(request -> true, new Mishap.ErrorPage(status));

    assertThat(firstStep()).isInstanceOf(StepResult.Transient.class);
    assertThat(builds.writes()).isZero();
  }

  @Test
  void aBadRequestIsPermanent() {
    builds.local.failOnce(TenantRequest::isWrite, new Mishap.Status(400));

    assertThat(permanentReason(firstStep()))
        .contains("correct what Graph objects to", "could not be completed");
  }

  @Test
  void aRefusedTokenIsPermanentAndIsNotShown() {
    StepResult result = builds.connect("expired-secret").run(STEPS.get(0), Site.UNKNOWN);

    assertThat(permanentReason(result)).contains("identity");
    assertThat(result).asString().contains("401").doesNotContain("expired-secret");
  }

  @Test
  void aTokenThatCannotBeHadIsAskedForAgainAndThenKept() {
    List<String> asked = new ArrayList<>();
    GraphTenant tenant =
        builds.connect(
            builds.urls(),
            context -> {
              asked.addAll(context.getScopes());
              return asked.size() == 1
                  ? Mono.error(new CredentialUnavailableException("not signed in"))
                  : Mono.just(new AccessToken(builds.local.token(), OffsetDateTime.MAX));
            });

    assertThat(tenant.run(STEPS.get(0), Site.UNKNOWN))
        .isInstanceOf(StepResult.Transient.class)
        .asString()
        .contains("no token for Graph");
    done(tenant.run(STEPS.get(0), Site.UNKNOWN));
    assertThat(asked).hasSize(2).containsOnly("https://127.0.0.1/.default");
  }

  @Test
  void everyFaultAtOnceStillGivesEachCustomerOneWholeSite() throws IOException {
    try (Builds troubled = new Builds(TenantFault.values())) {
      Template template = Template.read(Builds.ENGAGEMENT);
      for (int i = 0; i < 6; i++) {
        done(
            troubled.run(
                template
                    .plan(
                        template.sampleRequest("C-" + i, "Contoso Ltd"),
                        List.of("admin@contoso.example"))
                    .steps()));
      }

      assertThat(troubled.local.report().sites())
          .hasSize(6)
          .allSatisfy(
              site ->
                  assertThat(site)
                      .usingRecursiveComparison()
                      .ignoringFields(
                          "url",
                          "files.bytes",
                          "files.sha256",
                          "pageContents.html",
                          "features.navigationOutline")
                      .isEqualTo(untroubled));
      assertThat(troubled.setbacks.toString())
          .contains("error page", "no usable reply", "answered 500");
      assertThat(troubled.setbacks)
          .filteredOn(StepResult.Throttled.class::isInstance)
          .isNotEmpty()
          .hasSize(troubled.local.report().throttled());
    }
  }

  @Test
  void aGroupAndASiteThatAreStillReplicatingAreWaitedFor() {
    try (Builds young = new Builds(TenantFault.REPLICATION)) {
      done(young.run(STEPS));

      assertThat(young.waitedOn).extracting(GraphFailure::status).contains(400, 403);
      assertThat(young.setbacks).isEmpty();
      assertThat(young.onlySite()).isEqualTo(untroubled);
    }
  }

  @Test
  void theTenantSeesHowManyBuildsOverlap() {
    builds.build(CustomerRequest.of("A", "First"));
    builds.build(CustomerRequest.of("B", "Second"));
    assertThat(builds.local.peakBuildsAtWork()).isEqualTo(1);

    Site begun = done(firstStep()).site();
    builds.build(CustomerRequest.of("D", "Overtaker"));
    builds.tenant.run(STEPS.get(1), begun);
    assertThat(builds.local.peakBuildsAtWork()).isEqualTo(2);
  }

  @Test
  void twoBuildsOfOneCustomerAreNotOneLongBuildAndAnOverlapOfLaterBuildsStillShows() {
    CustomerRequest other = CustomerRequest.of("B", "Other");
    builds.build(CONTOSO);
    builds.build(other);
    builds.build(CONTOSO);
    assertThat(builds.local.peakBuildsAtWork()).isEqualTo(1);

    Site found = done(firstStep()).site();
    assertThat(builds.tenant.hasFinishedSite(other.customerId())).isTrue();
    done(builds.tenant.run(STEPS.get(1), found));
    assertThat(builds.local.peakBuildsAtWork()).as("the gate's read is no build").isEqualTo(1);

    builds.build(other);
    done(builds.tenant.run(STEPS.get(1), found));
    assertThat(builds.local.peakBuildsAtWork()).isEqualTo(2);
  }

  private StepResult firstStep() {
    return builds.tenant.run(STEPS.get(0), Site.UNKNOWN);
  }
}
