package dev.sitegate.azure.graph;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.sandbox.tenant.SiteEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** One customer of a law firm, whose template has restricted places, and who can open them. */
abstract class AccessFixture {
  static final String PARTNERS = "Documents/Partners only";
  static final String ACME =
      "'name':'Acme','owners':['ann@'],'members':['bob@'],'fields':{'partner':'pat@'}";
  static final String ROLLOUT = "'siteGateRollout':'r1'";

  @AutoClose final Builds builds = new Builds();
  final Life life = new Life(builds, "C-1");
  @TempDir Path folder;

  /** One of the templates in {@code src/test/resources/access}. */
  void deployVersion(String name) throws IOException {
    deploy(Files.readString(Path.of("src/test/resources/access", name + ".json")));
  }

  void deploy(String json) {
    life.deploy(folder, "standard", json);
  }

  SiteEditor owner() {
    return builds.local.editor(life.site.siteId());
  }

  /** Such as {@code ann:own pat:edit}. */
  String who(String place) {
    return builds
        .local
        .whoCanOpen(life.site.groupId())
        .getOrDefault(place, Map.of())
        .entrySet()
        .stream()
        .map(it -> it.getKey().replace("@contoso.example", "") + ":" + it.getValue())
        .sorted()
        .collect(joining(" "));
  }

  void assertAfterEachWriteThatNoneOpens(String name, String... places) {
    builds.local.afterEachWrite(
        () ->
            Stream.of(places)
                .forEach(place -> assertThat(who(place)).as(place).doesNotContain(name + ":")));
  }

  String warnings() {
    return String.join("\n", builds.warnings);
  }
}
