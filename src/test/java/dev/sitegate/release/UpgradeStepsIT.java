package dev.sitegate.release;

import static dev.sitegate.release.Sites.grants;
import static dev.sitegate.release.Sites.people;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The changelog's upgrade steps, on sites that nothing has touched since release 5560277. */
class UpgradeStepsIT {
  private static LifecycleRelease release;

  @BeforeAll
  static void upgrade(@TempDir Path scratch) throws IOException {
    release = new LifecycleRelease(scratch);
    release.load();
    release.app.post("resume");
  }

  @AfterAll
  static void stop() {
    if (release != null) {
      release.close();
    }
  }

  @Test
  void aRolloutOfAnUneditedTemplateTakesBackTheGrantThatTheReleaseLeft() {
    String old = "Documents/Partners only: partner [Contribute]";
    List<String> before = grants(release.site("partner-reapplied"));

    JsonNode site =
        release.after("partner-reapplied", () -> release.app.post("rollout/send?template=law"));

    assertThat(before).contains(old).hasSize(4);
    assertThat(grants(site))
        .containsExactlyInAnyOrderElementsOf(
            before.stream().filter(it -> !it.equals(old)).toList());
  }

  @Test
  void aSecondOffboardEndsTheAccessThatTheFirstLeft() {
    JsonNode before = release.site("closed");

    JsonNode site = release.after("closed", () -> release.app.post("offboard?id=closed"));

    assertThat(people(before, "members")).contains("friend");
    assertThat(grants(before)).hasSize(4);
    assertThat(people(site, "members")).containsOnly("lead", "records");
    assertThat(grants(site)).isEmpty();
    assertThat(site.get("folders")).isEqualTo(before.get("folders"));
  }

  @Test
  void aSiteThatTheReleaseBuiltIsClosed() {
    JsonNode site = release.ask("hand-edited", Map.of("offboard", true));

    assertThat(site.get("closed").asBoolean()).isTrue();
    assertThat(people(site, "members")).containsOnly("lead", "records");
    assertThat(grants(site)).isEmpty();
  }
}
