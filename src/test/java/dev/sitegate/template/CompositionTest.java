package dev.sitegate.template;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.site.Permission;
import dev.sitegate.site.SiteUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code when} and {@code extends}. Templates are written with ' for ". */
class CompositionTest {
  private static final String EMEA = "'when': {'region': 'EMEA'}";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "region,EMEA,A B",
    "' Re_Gion',' emea ',A B",
    "region,APAC,B",
    "region,US,''",
    "other,EMEA,''"
  })
  void aThingIsThereOnlyForTheValuesThatItNames(String field, String value, String lists)
      throws IOException {
    Template template =
        read(
            "{'lists': [{'name': 'A', EMEA}, {'name': 'B', 'when': {'fields.Region': ['emea', 'APAC']}}]}");

    assertThat(String.join(" ", json(template, field, value).findValuesAsText("name")))
        .isEqualTo(lists);
  }

  @Test
  void everyFieldOfAConditionMustMatch() throws IOException {
    Template template = read("{'lists': [{'name': 'A', 'when': {'tier': 1.0, 'vip': true}}]}");

    assertThat(template.json(request(Map.of("tier", "1", "vip", "TRUE"))).path("lists")).hasSize(1);
    assertThat(json(template, "tier", "1").path("lists")).isEmpty();
  }

  @Test
  void aPlainValueMayHaveAConditionAndAlternatives() throws IOException {
    Template template =
        read(
            """
            {'members': [{'value': 'a@x', EMEA}], 'site': {'title': {'value': 'E', EMEA,
              'otherwise': {'value': 'A', 'when': {'region': 'APAC'}, 'otherwise': 'O'}}}}""");

    assertThat(json(template, "region", "EMEA"))
        .isEqualTo(parse("{'members': ['a@x'], 'site': {'title': 'E'}}"));
    assertThat(json(template, "region", "APAC"))
        .isEqualTo(parse("{'members': [], 'site': {'title': 'A'}}"));
    assertThat(json(template, "region", "US").at("/site/title").asText()).isEqualTo("O");
  }

  @Test
  void aMessageNeedsOnlyTheFieldsOfItsOwnCase() throws IOException {
    Template template = read("{'pages': [{'name': 'A', 'text': '{{fields.vat}}', EMEA}]}");

    template.check(request(Map.of()));
    assertThatThrownBy(() -> template.check(request(Map.of("region", "EMEA"))))
        .hasMessageContaining("fields.vat is missing");
    assertThatThrownBy(() -> template.check(request(Map.of("region", "EMEA", "Region", "US"))))
        .hasMessageContaining("fields.region is given twice");
    assertThat(template.sampleFields()).containsEntry("region", "EMEA").containsKey("vat");
  }

  @Test
  void columnsCalledWhenValueAndSourceAreOnlyColumns() throws IOException {
    String json =
        """
        {'columns': [{'name': 'when', 'type': 'text'}, {'name': 'value', 'type': 'text'}, {'name': 'source', 'type': 'text'}],
         'lists': [{'name': 'A', 'columns': ['when', 'value', 'source'], 'items': [{'Title': 'a', 'when': 'now', 'value': '1', 'source': 's'}]}]}""";

    assertThat(json(read(json), "x", "y")).isEqualTo(parse(json));
  }

  @Test
  void whatOnlyUsesARemovedThingGoesWithIt() throws IOException {
    Template template =
        read(
            """
            {'columns': [{'name': 'Vat', 'type': 'text', EMEA}],
             'contentTypes': [{'name': 'T', 'base': 'item', EMEA}],
             'lists': [{'name': 'A', 'columns': ['vat'], 'contentTypes': ['T'], 'items': [{'Title': 'a', 'Vat': 'x'}]}],
             'pages': [{'name': 'P', 'text': 'x', EMEA}], 'homePage': 'P.aspx'}""");

    assertThat(json(template, "region", "US"))
        .isEqualTo(
            parse(
                """
                {'columns': [], 'contentTypes': [], 'pages': [],
                 'lists': [{'name': 'A', 'columns': [], 'contentTypes': [], 'items': [{'Title': 'a'}]}]}"""));
  }

  @Test
  void soDoLinksWebPartsLookupsAndTheirPlacesInViews() throws IOException {
    Template template =
        read(
            """
            {'columns': [{'name': 'Ref', 'type': 'lookup', 'list': 'Vat'}],
             'lists': [{'name': 'Vat', EMEA}, {'name': 'A', 'columns': ['Ref'], 'views': [
               {'name': 'V', 'columns': ['Title', 'Ref'], 'sort': [{'column': 'Ref'}], 'groupBy': 'Ref'}]}],
             'pages': [{'name': 'P', 'sections': [{'layout': 'twoColumns', 'columns': [[{'list': 'Vat'}],
               [{'text': '[Home]({{siteUrl}}/x)'}, {'quickLinks': [{'title': 'Vat', 'list': 'Vat'}]}]]}]}],
             'navigation': [{'title': 'Tax', 'children': [{'title': 'Vat', 'list': 'Vat'}]},
               {'title': 'Work', 'list': 'Vat', 'children': [{'title': 'A', 'list': 'A'}]}]}""");

    JsonNode elsewhere = json(template, "region", "US");

    assertThat(elsewhere.toString()).doesNotContain("Vat", "Ref", "Tax", "quickLinks");
    assertThat(elsewhere.path("navigation").findValuesAsText("title")).containsExactly("Work", "A");
    assertThat(Json.write(template.samplePlan())).contains("href=\\\"" + SiteUrl.STAND_IN + "/x");
  }

  @Test
  void permissionsAreThoseOfEveryCaseTogether() throws IOException {
    Template template =
        read(
            """
            {'pages': [{'name': 'P', 'text': 'x'}], 'homePage': {'value': 'P', 'when': {'region': 'US'}},
             'lists': [{'name': 'A', 'items': [{'Title': 'a'}], EMEA}]}""");

    assertThat(template.samplePlan().permissions())
        .doesNotContain(Permission.SHAREPOINT_FULL_CONTROL);
    assertThat(template.permissions())
        .contains(Permission.SHAREPOINT_FULL_CONTROL, Permission.STRUCTURE);
  }

  @Test
  void aChildMergesByNameAndWins() throws IOException {
    write("root", "{'members': ['a@x'], 'site': {'title': 'T', 'urlName': 'u'}}");
    write(
        "base",
        """
        {'extends': 'root', 'libraries': [{'name': 'A', 'description': 'old', 'folders': ['1']}, {'name': 'B'}],
         'pages': [{'name': 'P', 'title': 'Kept', 'text': ['old']}], 'homePage': 'P'}""");
    Template template =
        read(
            """
            {'extends': 'Base.json', 'members': ['b@x', 'a@x'], 'site': {'title': 'New', EMEA}, 'homePage': null,
             'libraries': [{'name': 'C'}, {'name': 'A', 'description': 'new', 'folders': ['2']}],
             'pages': [{'name': 'P', 'text': ['new']}]}""");

    assertThat(json(template, "region", "EMEA"))
        .isEqualTo(
            parse(
                """
                {'members': ['a@x', 'b@x'], 'site': {'title': 'New', 'urlName': 'u'},
                 'libraries': [{'name': 'A', 'description': 'new', 'folders': ['1', '2']}, {'name': 'B'}, {'name': 'C'}],
                 'pages': [{'name': 'P', 'title': 'Kept', 'text': ['new']}]}"""));
    assertThat(json(template, "region", "US").at("/site/title").asText()).isEqualTo("T");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mine", "standard"})
  void aBuiltInTemplateCanBeExtendedEvenByOneThatTakesItsPlace(String name) throws IOException {
    assertThat(Template.read(write(name, "{'extends': 'standard'}")).samplePlan())
        .isEqualTo(Template.read(TemplateFolder.BUILT_IN, "standard.json").samplePlan());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'extends': 't'} | {} | $.extends: goes round in a circle: t.json extends t.json
          {'extends': 'base'} | {'extends': 't'} | in base.json, $.extends: goes round in a circle: t.json extends base.json extends t.json
          {'extends': 'gone'} | {} | $.extends: gone.json is neither
          {'extends': '../base'} | {} | $.extends: give the name
          {'extends': ['base']} | {} | $.extends: give the name
          {'extends': 'base'} | { | in base.json, $: the file is not JSON
          {'extends': 'base'} | [] | in base.json, $: a template is a JSON object
          {'extends': 'base'} | {'owners': [], 'owners': []} | in base.json, $.owners: duplicate key
          {'extends': 'base', 'lists': [{'name': 'B'}]} | {'lists': [{'name': 'A', 'x': 1}]} | in base.json, $.lists[0].x: unknown key
          {'extends': 'base', 'lists': [{'name': 'To-do'}]} | {'lists': [{'name': 'A'}, {'name': 'todo'}]} | $.lists[0].name: "To-do" clashes with $.lists[1].name of base.json
          {'lists': [{'name': 'A', EMEA}, {'name': 'B?'}]} | {} | $.lists[1].name: "B?" is an illegal name
          {'lists': [{'name': 'A', EMEA}, {'name': 'A', 'when': {'tier': 'Gold'}}]} | {} | choose another name (when region is EMEA and tier is Gold)
          {'lists': [{'name': 'A', 'columns': ['Typo'], EMEA}]} | {} | $.lists[0].columns[0]: "Typo" is not declared
          {'lists': [{'name': 'A', 'when': 'EMEA'}]} | {} | $.lists[0].when: name a field
          {'lists': [{'name': 'A', 'when': {'region': []}}]} | {} | $.lists[0].when.region: give a value
          {'lists': [{'name': 'A', 'when': {'region': {'not': 'A'}}}]} | {} | $.lists[0].when.region: give a value
          {'lists': [{'name': 'A', 'when': {'customerId': 'C'}}]} | {} | $.lists[0].when.customerId: is not a field
          {'lists': [{'name': 'A', EMEA, 'items': [{'Title': 'a', 'when': {'region': 'US'}}]}]} | {} | $.lists[0].items[0].when: can never hold
          {EMEA} | {} | $.when: unknown key
          {'columns': [{'name': 'R', 'type': 'choice', 'choices': ['US']}], 'lists': [{'name': 'A', EMEA, 'columns': ['R'], 'items': [{'Title': 'a', 'R': '{{fields.region}}'}]}]} | {} | a value that no message can have
          {'lists': [{'name': 'A', 'when': {'a': 1, 'b': 1, 'c': 1, 'd': 1, 'e': 1, 'f': 1, 'g': 1, 'h': 1, 'i': 1}}]} | {} | over 256 cases
          """)
  void aMistakeIsReportedOnceWhereItWasWritten(String json, String base, String words)
      throws IOException {
    write("base", base);

    assertThatThrownBy(() -> read(json))
        .isInstanceOfSatisfying(
            InvalidTemplateException.class,
            e -> assertThat(e.problems()).singleElement().asString().contains(words));
  }

  @Test
  void aLongListOfItemsIsCheckedAndPlannedWholeInEveryCase() throws IOException {
    String json =
        """
        {'columns': [{'name': 'N', 'type': {'value': 'text', EMEA, 'otherwise': 'number'}}],
         'lists': [{'name': 'A', 'when': {'tier': 1}}, {'name': 'Big', 'columns': ['N'], 'items': [%s]}]}
        """
            .formatted(
                IntStream.range(0, 30)
                    .mapToObj(n -> "{'Title': 'T%d', 'N': '%<d'}".formatted(n))
                    .collect(joining(",")));

    Template template = read(json.replace("T28", "{{fields.court}}"));
    assertThat(json(template, "region", "US").at("/lists/0/items")).hasSize(30);
    assertThat(template.fields()).containsExactly("court");
    assertThatThrownBy(() -> read(json.replace("'29'", "'many'")))
        .hasMessageContainingAll("$.lists[1].items[29].N", "region is anything else");
  }

  private Template read(String json) throws IOException {
    return Template.read(write("t", json));
  }

  private Path write(String name, String json) throws IOException {
    return Files.writeString(
        folder.resolve(name + ".json"),
        json.replace("EMEA}", EMEA + "}").replace("EMEA,", EMEA + ",").replace('\'', '"'));
  }

  private static JsonNode json(Template template, String field, String value) {
    return template.json(request(Map.of(field, value)));
  }

  private static JsonNode parse(String json) {
    return Json.read(json.replace('\'', '"'), JsonNode.class);
  }

  private static CustomerRequest request(Map<String, String> fields) {
    return new CustomerRequest(new CustomerId("C"), "C", List.of(), List.of(), "t", fields, false);
  }
}
