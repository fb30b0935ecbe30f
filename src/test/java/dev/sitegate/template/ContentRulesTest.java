package dev.sitegate.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sitegate.Json;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.InvalidRequestException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Mistakes in navigation, views, columns and sections, each made in an otherwise sound template.
 */
class ContentRulesTest {
  private static final String SOUND =
      """
      {'columns': [{'name': 'Due', 'type': 'dateTime', 'default': '[Today]', 'indexed': true},
                   {'name': 'Areas', 'type': 'multiChoice', 'choices': ['Tax', 'Law'], 'default': '{{fields.area}}'},
                   {'name': 'Stream', 'type': 'lookup', 'list': 'Streams', 'column': 'Title'},
                   {'name': 'Record', 'type': 'link'}],
       'contentTypes': [{'name': 'Deed', 'base': 'item', 'columns': ['Stream']}],
       'libraries': [{'name': 'Work', 'versioning': {'majorVersions': 100}}],
       'lists': [{'name': 'Streams', 'columns': ['Due', 'Areas'], 'items': [{'Title': 'One'}]},
                 {'name': 'Actions', 'contentTypes': ['Deed'], 'columns': ['Due', 'Areas', 'Record'],
                  'items': [{'Title': 'A', 'Stream': 'One'}],
                  'views': [{'name': 'Open', 'columns': ['Title', 'Stream'], 'default': true, 'groupBy': 'Stream',
                             'sort': [{'column': 'Due'}], 'filter': [{'column': 'Due', 'after': '[Today]'}]},
                            {'name': 'Other', 'columns': ['ID']}]}],
       'pages': [{'name': 'Start', 'sections': [{'layout': 'twoColumns', 'columns': [
         [{'list': 'Actions', 'view': 'Open'}, {'image': {'source': 'a/x.png', 'alt': ''}}],
         [{'quickLinks': [{'title': 'Q', 'page': 'Start'}]}, {'image': {'source': 'y.png', 'alt': ''}}]]}]}],
       'navigation': [{'title': 'CRM', 'url': '{{fields.crm}}'},
                      {'title': 'A', 'children': [{'title': 'B', 'children': [{'title': 'C', 'library': 'Work'}]}]}]}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /navigation/0/url | 'javascript:alert(1)' | .navigation[0].url | is not an address
          /navigation/0/url | '{{name}}://x' | .navigation[0].url | is not an address
          /navigation/0/page | 'Start' | .navigation[0] | exactly one of
          /navigation/1/children | [] | .navigation[1] | exactly one of
          /navigation/1/list | 'Work' | .navigation[1].list | add it to $.lists
          /navigation/1/children/0/children/0/children | [{'title': 'D', 'page': 'Start'}] | .navigation[1].children[0].children[0].children | three levels
          /lists/1/views/1/name | 'all items' | .lists[1].views[1].name | built-in
          /lists/1/views/1/name | 'Open!' | .lists[1].views[1].name | clashes
          /lists/1/views/1/default | true | .lists[1].views[1].default | keep one
          /lists/1/views/1/columns | ['Name'] | .lists[1].views[1].columns[0] | not a column of this list
          /lists/1/views/0/groupBy | 'Areas' | .lists[1].views[0].groupBy | cannot sort or group
          /lists/1/views/0/filter/0/after | '[Me]' | .lists[1].views[0].filter[0].after | does not suit
          /lists/1/views/0/filter/0/is | '' | .lists[1].views[0].filter[0] | exactly one of
          /lists/1/views/0/filter | [{'column': 'Areas', 'is': 'Audit'}] | .lists[1].views[0].filter[0].is | Tax; Law
          /lists/1/views/0/filter | [{'column': 'Areas', 'before': 'Tax'}] | .lists[1].views[0].filter[0].before | use one of is
          /lists/1/items/0/Stream | 'Two' | .lists[1].items[0].Stream | starter items of Streams
          /columns/2/list | 'Actions' | .lists[1].items[0].Stream | before this list
          /lists/1/items/0/Due | '2030-01-31T09:30' | .lists[1].items[0].Due | with its offset
          /lists/1/items/0/Areas | 'Tax, Law' | .lists[1].items[0].Areas | Tax; Law
          /lists/1/items/0/Record | 'www.example.com' | .lists[1].items[0].Record | https://
          /columns/0/default | 'soon' | .columns[0].default | does not suit
          /columns/3/default | 'https://x' | .columns[3].default | cannot have one
          /columns/1/indexed | true | .columns[1].indexed | cannot index
          /columns/1/choices | ['A;B'] | .columns[1].choices[0] | semicolon
          /columns/2/list | 'Nowhere' | .columns[2].list | not declared
          /columns/2/column | 'Record' | .columns[2].column | not a column of
          /columns/2/column | 'Areas' | .columns[2].column | one line of text
          /columns/2/column | 'Due' | .contentTypes[0].columns[0] | only Title
          /columns/0/list | 'Streams' | .columns[0].list | only for a lookup
          /libraries/0/versioning/majorVersions | 0 | .libraries[0].versioning.majorVersions | minimum
          /pages/0/text | 'x' | .pages[0] | either text or sections
          /pages/0/sections/0/layout | 'threeColumns' | .pages[0].sections[0].columns | takes 3, not 2
          /pages/0/sections/0/columns/0/0/view | 'Closed' | .pages[0].sections[0].columns[0][0].view | not declared
          /pages/0/sections/0/columns/0/0/text | 'x' | .pages[0].sections[0].columns[0][0] | exactly one of
          /pages/0/sections/0/columns/1/1/image/source | 'b/X.png' | .pages[0].sections[0].columns[1][1].image.source | rename one
          /pages/0/sections/0/columns/1/0/quickLinks/0/page | 'End' | .pages[0].sections[0].columns[1][0].quickLinks[0].page | not declared
          """)
  void aMistakeIsReportedOnceAtItsPath(String pointer, String value, String path, String words) {
    InvalidTemplateException refusal =
        catchThrowableOfType(InvalidTemplateException.class, () -> read(with(pointer, value)));
    assertThat(refusal.problems()).extracting(Problem::path).containsExactly("$" + path);
    assertThat(refusal).hasMessageContaining(words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "7", "''", "[]", "[[7]]", "{}"})
  void anyValueOfTheWrongShapeIsAProblemOrPlansAndNeverCrashes(String value) throws IOException {
    List<String> pointers = pointers(json(SOUND), "").toList();
    int refused = 0;
    for (String pointer : pointers) {
      try {
        read(with(pointer, value));
      } catch (InvalidTemplateException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(pointers.size() / 2);
  }

  @ParameterizedTest
  @CsvSource({"javascript:alert(1), Tax, fields.crm", "https://crm.example, Tax; Law, fields.area"})
  void aFieldThatIsAWholeAddressOrADefaultIsCheckedWithItsMessage(
      String crm, String area, String faulty) throws IOException {
    Template template = read(json(SOUND));
    CustomerRequest request =
        new CustomerRequest(
            template.sampleRequest("C-1", "C").customerId(),
            "C",
            List.of(),
            List.of(),
            "t",
            Map.of("crm", crm, "area", area),
            false);
    assertThatThrownBy(() -> template.check(request))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining(faulty);
  }

  private static Stream<String> pointers(JsonNode node, String at) {
    Stream<String> members =
        node.properties().stream()
            .flatMap(
                member -> {
                  String pointer = at + "/" + member.getKey();
                  return Stream.concat(Stream.of(pointer), pointers(member.getValue(), pointer));
                });
    return node.isArray()
        ? IntStream.range(0, node.size()).boxed().flatMap(i -> pointers(node.get(i), at + "/" + i))
        : members;
  }

  private static JsonNode with(String pointer, String value) {
    JsonNode template = json(SOUND);
    JsonPointer place = JsonPointer.compile(pointer);
    ((ObjectNode) template.at(place.head())).set(place.last().getMatchingProperty(), json(value));
    return template;
  }

  private static JsonNode json(String text) {
    return Json.read(text.replace('\'', '"'), JsonNode.class);
  }

  private static Template read(JsonNode json) throws IOException {
    return Template.read(
        path -> new ByteArrayInputStream(json.toString().getBytes(UTF_8)), "t.json");
  }
}
