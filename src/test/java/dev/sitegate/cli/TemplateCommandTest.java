package dev.sitegate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;
import dev.sitegate.cli.commands.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemplateCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir Path folder;

  @Test
  void aValidTemplateGetsItsFieldsStepsAndCost() {
    assertThat(run("template", "check", "examples/engagement/engagement.json")).isZero();
    assertThat(out.toString())
        .contains("region, startDate, partner, fee", "items in Project plan", "resource units");
  }

  @Test
  void theJsonAddsUpTheSteps() throws IOException {
    assertThat(run("template", "check", "templates/minimal.json", "--json")).isZero();

    JsonNode result = Json.MAPPER.readTree(out.toString());
    assertThat(result.path("steps").findValuesAsText("units"))
        .containsExactly("0", "1", "0", "0", "0", "0");
    assertThat(result.path("steps").findValuesAsText("directoryUnits"))
        .containsExactly("3", "0", "2", "0", "3", "2");
    assertThat(result.at("/cost/units").asInt()).isOne();
    assertThat(result.at("/cost/directoryUnits").asInt()).isEqualTo(10);
    assertThat(result.at("/cost/directoryWrites").asInt()).isEqualTo(3);
  }

  @Test
  void aFaultExitsWithOneAndCannotActOnTheTerminal() throws IOException {
    assertThat(run("template", "check", faulty())).isOne();
    assertThat(out.toString())
        .contains("$.colour: unknown key", "$.site.title")
        .doesNotContain("\u001b");
  }

  @Test
  void aFileThatCannotBeOpenedExitsWithTwo() {
    assertThat(run("template", "check", folder.resolve("gone.json").toString())).isEqualTo(2);
    assertThat(run("template", "check", folder.toString())).isEqualTo(2);
    assertThat(err.toString()).contains("does not exist", "cannot be read");
  }

  @Test
  void theDemoStartsNothingForAFaultyTemplate() throws IOException {
    assertThat(run("demo", "--template", faulty())).isEqualTo(2);
    assertThat(err.toString()).contains("$.colour: unknown key").doesNotContain("Sandbox");
    assertThat(out.toString()).isEmpty();
  }

  private String faulty() throws IOException {
    return Files.writeString(
            folder.resolve("t.json"), "{\"colour\": 1, \"site\": {\"title\": \"{{\\u001b[2J}}\"}}")
        .toString();
  }

  private int run(String... args) {
    return Main.run(new PrintWriter(out, true), new PrintWriter(err, true), args);
  }
}
