package dev.sitegate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.functions.Setting;
import dev.sitegate.sandbox.RunningSandbox;
import dev.sitegate.sandbox.tenant.TenantAdmin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemplateExportIT {
  private static final String LEGACY = TenantAdmin.EXISTING_SITES;

  @AutoClose
  private final RunningSandbox running =
      new RunningSandbox(Map.of(Setting.SITEGATE_ADOPT_PREFIXES, LEGACY + "1/"));

  @TempDir Path folder;

  @Test
  void onlyASiteWithinThePrefixesIsExported() {
    running.sandbox.tenant().admin().addExistingSites(2);
    String file = folder.resolve("model.json").toString();

    Ran exported = export(LEGACY + "1/Shared%20Documents/Forms/AllItems.aspx", "--out", file);

    assertThat(exported.out()).as(exported.err()).contains("Never exported", "Wrote " + file);
    assertThat(Ran.sitegate(List.of(), "template", "check", file).exit()).isZero();
    assertThat(export(LEGACY + 1, "--json").json().at("/template/libraries/0/name").asText())
        .isEqualTo("Documents");
    assertThat(export(LEGACY + 1, "--out", file).exit()).isEqualTo(2);
    assertThat(export(LEGACY + 2).err()).contains("add it to SITEGATE_ADOPT_PREFIXES");
    assertThat(export(LEGACY + "1/../legacy-2").err()).contains("no dot segment");
  }

  private Ran export(String site, String... more) {
    List<String> options = new ArrayList<>(List.of(more));
    options.addAll(
        List.of("--app", "" + running.sandbox.appUrl(), "--key", running.sandbox.functionKey()));
    return Ran.sitegate(options, "template", "export", "--url", site);
  }
}
