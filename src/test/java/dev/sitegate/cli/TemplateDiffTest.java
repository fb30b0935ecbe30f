package dev.sitegate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemplateDiffTest {
  private static final String LAW =
      """
      {'columns': [{'name': 'Stage', 'type': 'choice', 'choices': ['Open']}],
       'libraries': [{'name': 'Documents', 'folders': ['Mail/In']}],
       'lists': [{'name': 'Tasks', 'columns': ['Stage']}]}""";

  @TempDir Path folder;

  @Test
  void itShowsEachChangeWithAccessFirstAndSuggestsARename() throws IOException {
    Ran ran =
        diff(
            LAW.replace("'Mail/In'", "'Mail/Received'")
                .replace("'Open'", "'Open', 'Shut'")
                .replace("{'columns'", "{'members': ['eve@x.example'], 'columns'"));

    assertThat(ran.out().lines())
        .startsWith(
            "access: add eve@x.example to the members", "create: folder Documents/Mail/Received")
        .contains("update: column Tasks/Stage (choices)")
        .endsWith(
            "If the folder Documents/Mail/Received is Documents/Mail/In under a new name, give it \"renamedFrom\": \"In\".");
  }

  @Test
  void theSuggestedRenameIsOne() throws IOException {
    assertThat(
            diff(LAW.replace("'Mail/In'", "{'path': 'Mail/Received', 'renamedFrom': 'In'}"))
                .out()
                .lines())
        .containsExactly("rename: folder Documents/Mail/Received (from In)");
  }

  @Test
  void itGoesThroughEveryCaseAndNamesANewField() throws IOException {
    Ran ran =
        diff(
            LAW.replace(
                "'lists': [",
                "'lists': [{'name': '{{fields.court}}', 'when': {'region': 'US'}}, "));

    assertThat(ran.out().lines())
        .containsExactly(
            "create: list sample-court, for example when region is US",
            "check: field court (a rollout leaves out a customer who lacks it), for example when region is US");
  }

  @Test
  void anInvalidTemplateIsAFaultAndAnEqualOneIsNot() throws IOException {
    assertThat(diff(LAW, "--json").out()).startsWith("{\"changes\":[],");
    Ran invalid = diff("{'list': []}");
    assertThat(invalid.exit()).isOne();
    assertThat(invalid.err()).contains("new.json", "unknown key");
  }

  private Ran diff(String edited, String... options) throws IOException {
    return Ran.sitegate(
        List.of(options), "template", "diff", write("old", LAW), write("new", edited));
  }

  private String write(String name, String json) throws IOException {
    return Files.writeString(folder.resolve(name + ".json"), json.replace('\'', '"')).toString();
  }
}
