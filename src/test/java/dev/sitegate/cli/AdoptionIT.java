package dev.sitegate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.durabletask.OrchestrationRuntimeStatus;
import dev.sitegate.Event;
import dev.sitegate.functions.Setting;
import dev.sitegate.sandbox.RunningSandbox;
import dev.sitegate.sandbox.tenant.LocalTenant;
import dev.sitegate.sandbox.tenant.SiteReport;
import dev.sitegate.sandbox.tenant.TenantAdmin;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Under the ladder, where there is no register to lean on. */
class AdoptionIT {
  private static final String LEGACY = TenantAdmin.EXISTING_SITES;

  @Test
  void aSiteIsAdoptedReappliedAndCompared() {
    try (RunningSandbox running =
        new RunningSandbox(
            Map.of(Setting.SITEGATE_POLICY, "ladder", Setting.SITEGATE_ADOPT_PREFIXES, LEGACY))) {
      LocalTenant tenant = running.sandbox.tenant();
      tenant.admin().addExistingSites(1);
      send(
          running,
          "{'customerId':'A','name':'A','template':'minimal','adoptSiteUrl':'" + LEGACY + "1/'}",
          "{'customerId':'B','name':'B','adoptSiteUrl':'" + LEGACY + "1/../board'}");
      running.awaitEvents(Event.Rejected.class, 1);
      running.awaitEvents(Event.Completed.class, 1);
      running.awaitValue(
          running.sandbox.hub()::instances,
          all -> all.stream().allMatch(it -> it.status() == OrchestrationRuntimeStatus.COMPLETED));
      List<SiteReport> adopted = tenant.report().sites();
      assertThat(adopted).singleElement().matches(SiteReport::finished);

      send(running, "{'customerId':'A','name':'A','reapply':true}");
      running.awaitEvents(Event.Completed.class, 2);

      assertThat(tenant.report().sites()).isEqualTo(adopted);
      List<String> app =
          List.of("--url", "" + running.sandbox.appUrl(), "--key", running.sandbox.functionKey());
      assertThat(Ran.sitegate(app, "drift", "A").out())
          .startsWith(LEGACY + "1 differs from the template minimal.")
          .contains("access: founder@contoso.example is in the owners unasked, and stays")
          .doesNotContain("create:", "conflict:");
      assertThat(Ran.sitegate(app, "drift", "B").err()).contains("B has no finished site");
    }
  }

  private static void send(RunningSandbox running, String... messages) {
    running.send(Stream.of(messages).map(it -> it.replace('\'', '"').getBytes(UTF_8)).toList());
  }
}
