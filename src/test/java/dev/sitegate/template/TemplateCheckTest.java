package dev.sitegate.template;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateCheckTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [] | $ | object expected
          {} {} | $ | line 1
          {'lists': [} | $ | line 1, column 12
          ` ` | $ | empty
          {'list': []} | $.list | unknown key: use one of $schema, site
          {'lists': [{'name': 'A', 'folders': []}]} | $.lists[0].folders | unknown key: use one of name
          {'site': {'title': 'a', 'title': 'b'}} | $.site.title | duplicate key
          {'site': {'title': '{{customer}}'}} | $.site.title | unknown placeholder
          {'site': {'title': '{name}'}} | $.site.title | two braces
          {'owners': ['a@x; b@x']} | $.owners[0] | e-mail address
          {'columns': [{'name': 'Due date', 'type': 'date'}]} | $.columns[0].name | displayName
          {'columns': [{'name': 'author', 'type': 'text'}]} | $.columns[0].name | built-in
          {'columns': [{'name': 'A', 'type': 'calculated'}]} | $.columns[0].type | not one of
          {'columns': [{'name': 'A', 'type': 'choice'}]} | $.columns[0] | needs choices
          {'columns': [{'name': 'A', 'type': 'text', 'locale': 'de-DE'}]} | $.columns[0].locale | currency
          {'lists': [{'name': 'A', 'columns': ['B']}]} | $.lists[0].columns[0] | not declared
          {'lists': [{'name': 'A', 'contentTypes': ['B']}]} | $.lists[0].contentTypes[0] | not declared
          {'contentTypes': [{'name': 'B', 'base': 'document'}], 'lists': [{'name': 'A', 'contentTypes': ['B']}]} | $.lists[0].contentTypes[0] | base
          {'lists': [{'name': 'To-do'}, {'name': 'todo'}]} | $.lists[1].name | $.lists[0].name
          {'lists': [{'name': 'Documents'}]} | $.lists[0].name | default library
          {'lists': [{'name': 'A', 'items': [{'Title': 'a', 'B': 1}]}]} | $.lists[0].items[0].B | not a column
          {'lists': [{'name': 'A', 'items': [{'Title': 'a'}, {'Title': 'A'}]}]} | $.lists[0].items[1].Title | another item
          {'columns': [{'name': 'B', 'type': 'date'}], 'lists': [{'name': 'A', 'columns': ['B'], 'items': [{'Title': 'a', 'B': '01/02/2030'}]}]} | $.lists[0].items[0].B | 2030-01-31
          {'columns': [{'name': 'B', 'type': 'date'}, {'name': 'C', 'type': 'number'}], 'lists': [{'name': 'A', 'columns': ['B', 'C'], 'items': [{'Title': 'a', 'B': '{{fields.x}}', 'C': '{{fields.X}}'}]}]} | $ | no value of fields.x
          {'libraries': [{'name': 'A', 'folders': ['B/What?']}]} | $.libraries[0].folders[0] | illegal name
          {'libraries': [{'name': 'A', 'folders': ['/']}]} | $.libraries[0].folders[0] | empty
          {'libraries': [{'name': 'A', 'folders': ['forms']}]} | $.libraries[0].folders[0] | Forms
          {'libraries': [{'name': 'A', 'folders': ['B/C'], 'files': [{'path': 'b', 'text': ''}]}]} | $.libraries[0].files[0].path | already a folder
          {'libraries': [{'name': 'A', 'files': [{'path': 'b'}]}]} | $.libraries[0].files[0] | source or text
          {'libraries': [{'name': 'A', 'files': [{'path': 'b.html', 'text': '{{name}}'}]}]} | $.libraries[0].files[0].text | .txt
          {'libraries': [{'name': 'A', 'files': [{'path': 'b', 'source': 'c/../../d'}]}]} | $.libraries[0].files[0].source | outside
          {'libraries': [{'name': 'A', 'files': [{'path': 'b', 'source': 'C:/d'}]}]} | $.libraries[0].files[0].source | outside
          {'libraries': [{'name': 'A', 'files': [{'path': 'b', 'source': 'gone'}]}]} | $.libraries[0].files[0].source | not in the
          {'pages': [{'name': 'home.aspx', 'text': ''}]} | $.pages[0].name | built-in
          """)
  void aMistakeIsReportedOnceWithItsPathAndItsFix(String json, String path, String words)
      throws IOException {
    assertThat(problems(json))
        .singleElement()
        .satisfies(
            problem -> assertThat(problem.path()).isEqualTo(path),
            problem -> assertThat(problem.message()).contains(words));
  }

  @Test
  void everyKindOfProblemIsReportedTogether() throws IOException {
    assertThat(
            problems(
                """
                {'pages': 1, 'pages': [7], 'theme': 'blue', 'columns': [null], 'site': {'title': '{{x}}'},
                 'libraries': [{'name': 'A:', 'columns': ['B'], 'files': [{'path': 'a', 'source': '../a'}]}]}"""))
        .extracting(Problem::path)
        .containsExactlyInAnyOrder(
            "$.pages",
            "$.pages[0]",
            "$.theme",
            "$.columns[0]",
            "$.site.title",
            "$.libraries[0].name",
            "$.libraries[0].columns[0]",
            "$.libraries[0].files[0].source");
  }

  @Test
  void aLinkOutOfTheFolderIsRefused(@TempDir Path elsewhere) throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), elsewhere);
    Files.writeString(elsewhere.resolve("a"), "private");

    assertThat(problems(withSource("link/a"))).singleElement().asString().contains("outside");
  }

  @Test
  void eachLimitOnSizeIsNamed() throws IOException {
    Files.write(folder.resolve("full"), new byte[25 * 1024 * 1024]);
    Files.write(folder.resolve("over"), new byte[25 * 1024 * 1024 + 1]);
    String folders =
        IntStream.range(0, 500).mapToObj("'%d/a'"::formatted).collect(Collectors.joining(","));

    assertThat(problems("[".repeat(990) + "]".repeat(990)))
        .singleElement()
        .asString()
        .contains("too deeply");
    assertThat(problems(withSource("full"))).isEmpty();
    assertThat(problems(withSource("over"))).singleElement().asString().contains("25 MB");
    assertThat(problems("{}" + " ".repeat(256 * 1024)))
        .singleElement()
        .asString()
        .contains("256 KB");
    assertThat(problems("{'libraries': [{'name': 'A', 'folders': [%s]}]}".formatted(folders)))
        .singleElement()
        .asString()
        .contains("limit is 500");
    assertThat(
            problems(
                "{'libraries': [{'name': 'A', 'folders': ['%s']}]}"
                    .formatted("{{name}}/".repeat(6))))
        .singleElement()
        .asString()
        .contains("320");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileAsWindowsSavesItGivesTheSamePlan(String charset) throws IOException {
    String json = "{\n\"pages\": [{\"name\": \"Zoë\", \"text\": \"資料\"}]\n}\n";
    Path clean = Files.writeString(folder.resolve("clean.json"), json);
    Path saved =
        Files.writeString(
            folder.resolve("saved.json"),
            "\uFEFF" + json.replace("\n", "\r\n"),
            Charset.forName(charset));

    assertThat(Template.read(saved).samplePlan()).isEqualTo(Template.read(clean).samplePlan());
  }

  @Test
  void theSchemaDescribesEveryPropertyAndRefersToNothingOutsideItself() throws IOException {
    JsonNode schema = Json.MAPPER.readTree(Path.of("templates/template.schema.json").toFile());

    assertThat(schema.findValuesAsText("$ref")).isNotEmpty().allMatch(ref -> ref.startsWith("#/"));
    assertDescribed(schema);
  }

  private static void assertDescribed(JsonNode node) {
    node.path("properties")
        .properties()
        .forEach(
            p -> assertThat(p.getValue().path("description").asText()).as(p.getKey()).isNotBlank());
    node.forEach(TemplateCheckTest::assertDescribed);
  }

  private static String withSource(String source) {
    return "{'libraries': [{'name': 'A', 'files': [{'path': 'b', 'source': '%s'}]}]}"
        .formatted(source);
  }

  private List<Problem> problems(String json) throws IOException {
    try {
      Template.read(Files.writeString(folder.resolve("t.json"), json.replace('\'', '"')));
      return List.of();
    } catch (InvalidTemplateException e) {
      return e.problems();
    }
  }
}
