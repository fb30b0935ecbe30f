package dev.sitegate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Messages for one customer that are handled side by side, in the demo. */
class BurstIT {
  @TempDir Path folder;

  @Test
  void updatesThatFollowTheFirstMessageAtOnceTakeEffectInTheOrderSent() throws IOException {
    JsonNode sites =
        sitesAfter(
            40,
            """
            {"customerId": "#", "name": "Old #", "template": "minimal", "owners": ["o0@contoso.example"], "members": ["m0@contoso.example"]}
            {"customerId": "#", "update": true, "owners": ["o1@contoso.example"], "members": ["m1@contoso.example"]}
            {"customerId": "#", "update": true, "name": "New #"}
            """);

    assertThat(sites)
        .allSatisfy(
            site -> {
              assertThat(site.get("displayName").asText()).startsWith("New ");
              assertThat(site.get("owners"))
                  .map(JsonNode::asText)
                  .containsExactly("o1@contoso.example");
              assertThat(site.get("members"))
                  .map(JsonNode::asText)
                  .containsOnly("o1@contoso.example", "m1@contoso.example");
            });
  }

  @Test
  void aReapplyThatFollowsTheFirstMessageAtOnceKeepsItsOwners() throws IOException {
    JsonNode sites =
        sitesAfter(
            16,
            """
            {"customerId": "#", "name": "Acme #", "template": "minimal", "owners": ["o0@contoso.example"]}
            {"customerId": "#", "name": "Acme #", "reapply": true}
            """);

    assertThat(sites)
        .allSatisfy(
            site ->
                assertThat(site.get("owners"))
                    .map(JsonNode::asText)
                    .containsExactly("o0@contoso.example"));
  }

  /** Each customer gets the messages, with its number in place of #. */
  private JsonNode sitesAfter(int customers, String messages) throws IOException {
    List<String> lines =
        IntStream.range(0, customers)
            .boxed()
            .flatMap(id -> messages.replace("#", "" + id).lines())
            .toList();
    Path file = Files.write(folder.resolve("burst.jsonl"), lines);

    JsonNode report =
        Ran.sitegate(List.of(), "demo", "--raw", "--json", "--cap=40", file.toString()).json();

    assertThat(report.get("results"))
        .hasSameSizeAs(lines)
        .map(result -> result.at("/data/outcome").asText())
        .containsOnly("completed");
    assertThat(report.at("/tenant/sites")).hasSize(customers);
    return report.at("/tenant/sites");
  }
}
