package dev.sitegate.infra;

import static dev.sitegate.infra.ProjectFiles.findAll;
import static dev.sitegate.infra.ProjectFiles.read;
import static dev.sitegate.infra.ProjectFiles.under;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.sitegate.Event;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Kusto reads a wrong key as null and a wrong event as no rows, so an alert would just stay quiet.
 * A query therefore picks its events with {@code where event ==} or {@code in}, and only then reads
 * {@code e.key}, which every one of those events must have.
 */
class QueriesTest {
  private static final String PRELUDE = "infra/queries/events.kql";
  private static final String EVENT_NAMES = "\\bevent (?:==|!=|!?in) (\"[^\"]*\"|\\([^)]*\\))";

  private static final Map<String, List<String>> KEYS =
      Arrays.stream(Event.class.getPermittedSubclasses())
          .collect(
              toMap(
                  type -> type.getAnnotation(JsonTypeName.class).value(),
                  type ->
                      Arrays.stream(type.getRecordComponents())
                          .map(RecordComponent::getName)
                          .toList()));

  static List<String> queries() {
    return under("infra/queries", ".kql").stream().filter(file -> !file.equals(PRELUDE)).toList();
  }

  @ParameterizedTest
  @MethodSource("queries")
  void aQueryNamesOnlyEventsThatTheAppLogs(String file) {
    assertThat(eventsIn(findAll(EVENT_NAMES, code(file)))).as(file).isSubsetOf(KEYS.keySet());
  }

  @ParameterizedTest
  @MethodSource("queries")
  void aQueryReadsOnlyKeysThatItsEventsHave(String file) {
    assertThat(code(file))
        .as("write e.key, so that it is checked")
        .doesNotContainPattern("\\be\\s*\\[");
    for (String stretch : code(file).split("(?=;|\\bevents\\b|\\| where event (==|in) )", -1)) {
      List<String> keys = findAll("\\be\\.(\\w+)", stretch);
      if (keys.isEmpty()) {
        continue;
      }
      List<String> picked = eventsIn(findAll("^\\| where " + EVENT_NAMES, stretch));
      assertThat(picked).as("the events that %s reads %s from", file, keys).isNotEmpty();
      for (String event : picked) {
        assertThat(KEYS.get(event)).as("the keys of %s, in %s", event, file).containsAll(keys);
      }
    }
  }

  @Test
  void thePreludeReadsALineAsTheAppWritesIt() {
    String line = new Event.Rejected(null, "m-1", "name is missing").toLogLine();
    String key = findAll("\\be\\.(\\w+)", code(PRELUDE)).get(0);

    assertThat(findAll("\"([^\"]*)\"", code(PRELUDE))).containsOnly(Event.PREFIX);
    assertThat(line).contains("\"" + key + "\":\"rejected\"");
  }

  @Test
  void bicepLoadsEveryQuery() {
    List<String> loaded =
        under("infra/modules", ".bicep").stream()
            .flatMap(file -> findAll("loadTextContent\\('\\.\\./(.*?)'", read(file)).stream())
            .map(query -> "infra/" + query)
            .toList();

    assertThat(loaded).hasSameElementsAs(under("infra/queries", ".kql"));
  }

  @Test
  void theRunbookHasASectionForEachAlert() {
    String rules =
        read("infra/modules/log-alerts.bicep") + read("infra/modules/queue-alerts.bicep");

    assertThat(findAll("(?m)^### (.*)", read("docs/runbook.md")))
        .isNotEmpty()
        .hasSameElementsAs(findAll("name: '(.*)'\\s+meaning:", rules));
  }

  private static String code(String file) {
    return read(file).replaceAll("//.*", "");
  }

  private static List<String> eventsIn(List<String> comparisons) {
    return findAll("\"([^\"]*)\"", String.join(" ", comparisons));
  }
}
