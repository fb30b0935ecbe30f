package dev.sitegate.template;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.site.Permission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BasicPermissionsTest {

  @Test
  void theStandardAndMinimalTemplatesNeedNothingThatAnEarlierDeploymentLacks() throws IOException {
    for (String name : List.of("standard.json", "minimal.json")) {
      assertThat(Template.read(TemplateFolder.BUILT_IN, name).samplePlan().permissions())
          .contains(Permission.GROUPS)
          .isSubsetOf(Permission.BASIC);
    }
  }

  @Test
  void theManualNamesEveryPermission() throws IOException {
    String manual = Files.readString(Path.of("docs/security.md"));

    assertThat(Permission.BASIC).allMatch(permission -> manual.contains(permission.role()));
  }
}
