package dev.sitegate.azure.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.Finding;
import dev.sitegate.sandbox.tenant.Mishap;
import dev.sitegate.sandbox.tenant.Quirk;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnerLimitTest {
  private static final String ANN = "ann@contoso.example";

  @AutoClose private final Builds builds = new Builds();
  private final GraphProbe probe = new GraphProbe(builds.local.baseUrl(), builds.credential());

  @Test
  void theWarningBeginsAtFourFifthsOfTheTeamsAndNamesOwnerCountAndFix(@TempDir Path folder) {
    build("C-1", "{'team':{}}", folder);
    build("C-2", "{}", folder);

    addToEachCount(798);
    assertThat(probe.ownerLimits(List.of(ANN)))
        .extracting(Finding::severity)
        .containsExactly(Finding.Severity.PASSED);

    addToEachCount(799);
    assertThat(probe.ownerLimits(List.of("idle@contoso.example", ANN)))
        .containsExactly(
            Finding.warning(
                "owner-limits",
                ANN + " is in 800 teams, and one person can be in 1,000",
                "put someone else in SITEGATE_DEFAULT_OWNERS, or name owners in the messages"));
  }

  @Test
  void groupsCountWithOrWithoutATeam(@TempDir Path folder) {
    build("C-1", "{'team':{}}", folder);
    build("C-2", "{}", folder);

    addToEachCount(5_597);
    assertThat(probe.ownerLimits(List.of(ANN)))
        .extracting(Finding::reason)
        .singleElement()
        .asString()
        .contains("teams");

    addToEachCount(5_598);
    assertThat(probe.ownerLimits(List.of(ANN)))
        .extracting(Finding::reason)
        .contains(ANN + " is in 5,600 Microsoft 365 groups, and one person can be in 7,000");
  }

  @Test
  void nothingPassesThatWasNotCounted() {
    assertThat(probe.ownerLimits(List.of())).isEmpty();
    assertThat(probe.ownerLimits(List.of("gone@elsewhere.example"))).isEmpty();

    builds.local.failOnce(
        request -> request.path().contains("MemberOf"), new Mishap.RetryAfter(429, "30"));
    assertThat(probe.ownerLimits(List.of(ANN)))
        .extracting(Finding::severity)
        .containsExactly(Finding.Severity.UNCHECKED);
  }

  private void build(String customer, String template, Path folder) {
    Life life = new Life(builds, customer);
    life.deploy(folder, "standard", template);
    life.build("'name':'Acme','owners':['ann@'],'template':'standard'");
  }

  /** It stands for that many more teams, which are groups too. */
  private void addToEachCount(int teams) {
    builds
        .local
        .admin()
        .behave(
            Quirk.misreports(
                "GET /users/.+/transitiveMemberOf/.+",
                reply -> reply.put("@odata.count", reply.get("@odata.count").asInt() + teams)));
  }
}
