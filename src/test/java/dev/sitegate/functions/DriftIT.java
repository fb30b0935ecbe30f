package dev.sitegate.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.cli.Ran;
import dev.sitegate.sandbox.RunningSandbox;
import dev.sitegate.sandbox.Sandbox;
import dev.sitegate.sandbox.tenant.Mishap;
import dev.sitegate.sandbox.tenant.SiteEditor;
import dev.sitegate.sandbox.tenant.TenantAdmin;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator looks for drift, and settles it. */
class DriftIT {
  @Test
  void aScanFindsAConflictThatAnOverwriteSettles(@TempDir Path folder) throws IOException {
    try (RunningSandbox running =
        new RunningSandbox(
            new Sandbox.Options(
                Duration.ofMillis(200),
                Set.of(),
                Map.of(Setting.SITEGATE_UNITS_PER_MINUTE, "20000"),
                2,
                false))) {
      Sandbox sandbox = running.sandbox;
      List<String> app =
          List.of("--url", sandbox.appUrl().toString(), "--key", sandbox.functionKey());
      running.publish("A", "B");
      running.awaitValue(
          () -> Ran.sitegate(app, "list", "--state=done").err(), it -> it.contains("2 in all"));
      String url = running.json("GET", "customer?id=B").path("siteUrl").asText();
      SiteEditor editor = sandbox.tenant().editor(URI.create(url).getPath());
      editor.describeList("Actions", "Ours");
      editor.addList("=Sums", false);
      sandbox
          .tenant()
          .failOnce(it -> it.path().endsWith("/lists"), new Mishap.RetryAfter(429, "1"));

      Path csv = folder.resolve("drift.csv");
      assertThat(Ran.sitegate(app, "drift", "--all", "--csv", csv.toString()).out())
          .contains("Sites: 2. Matching their template: 1. Differing: 1.", "1  conflict list");
      assertThat(Files.readString(csv)).contains("\"conflict\",\"list\",\"Actions\"", "\"'=Sums\"");

      assertThat(Ran.sitegate(app, "reapply", "B", "--overwrite").out())
          .contains("conflict: list Actions", "Add --yes");
      assertThat(running.json("GET", "audit").findValuesAsText("action")).doesNotContain("reapply");
      assertThat(
              Ran.sitegate(app, "reapply", "B", "--overwrite", "--yes", "--json")
                  .json()
                  .path("action")
                  .asText())
          .isEqualTo("reapply");
      running.awaitValue(
          () -> Ran.sitegate(app, "drift", "B").out(),
          it -> it.contains("=Sums") && !it.contains("conflict"));

      List<String> adopt = List.of("--app", app.get(1), "--key", app.get(3), "--template=standard");
      Ran adoption = Ran.sitegate(adopt, "drift", "--url", TenantAdmin.EXISTING_SITES + 2);
      assertThat(adoption.out()).contains("not applied: adoption", "create: list Actions");
      assertThat(adoption.exit()).isOne();
      assertThat(Ran.sitegate(adopt, "drift", "--url", url).err()).contains("does not cover");
    }
  }
}
