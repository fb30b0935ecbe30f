package dev.sitegate.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusSenderClient;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.sitegate.Json;
import dev.sitegate.cli.Ran;
import dev.sitegate.sandbox.Fault;
import dev.sitegate.sandbox.RunningSandbox;
import dev.sitegate.sandbox.Sandbox;
import dev.sitegate.sandbox.tenant.SiteReport;
import dev.sitegate.sandbox.tenant.TenantAdmin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A firm's story over the wire, while the tenant errs, loses replies and lags. */
class WholeLifeIT {
  private static final int CLIENTS = 30;
  private static final int WITH_SITES = 10;
  private static final String TEMPLATE =
      "{\"libraries\": [{\"name\": \"Documents\", \"folders\": [\"Letters\"]}]}";
  private static final String LEAD = "lead@contoso.example";
  private static final String NEW_LEAD = "new.lead@contoso.example";
  private static final String CLERK = "clerk@contoso.example";

  private final List<String> sent = new ArrayList<>();
  private RunningSandbox running;

  @Test
  void thirtyClientsAreAdoptedOrBuiltRenamedHandedOverRolledOutToAndOneLeaves(@TempDir Path folder)
      throws IOException {
    Path template = Files.writeString(folder.resolve("standard.json"), TEMPLATE);
    Map<Setting, String> settings =
        Map.of(
            Setting.SITEGATE_TEMPLATES, template.toString(),
            Setting.SITEGATE_ADOPT_PREFIXES, TenantAdmin.EXISTING_SITES,
            Setting.SITEGATE_MAX_CONCURRENT, "10",
            // Not shrunk, or builds would time out and look stuck on a busy machine.
            Setting.SITEGATE_START_GRACE, "2m",
            Setting.SITEGATE_SITE_TIMEOUT, "2m",
            Setting.SITEGATE_BUILD_DEADLINE, "1h",
            Setting.SITEGATE_STUCK_AFTER, "15m",
            Setting.SITEGATE_EVICT_AFTER, "30m");
    try (RunningSandbox started = new RunningSandbox(settings, Fault.FLAKY, Fault.REPLICATION)) {
      running = started;
      running.sandbox.tenant().admin().addExistingSites(2 * WITH_SITES);

      operator("pause");
      send(IntStream.rangeClosed(1, CLIENTS).mapToObj(WholeLifeIT::newClient).toList());
      running.awaitValue(running.line::size, waiting -> waiting == CLIENTS);
      send(List.of(Map.of("customerId", "C-30", "update", true, "name", "Renamed Ltd")));
      running.awaitValue(() -> operator("show", "C-30"), shown -> shown.contains("Renamed Ltd"));
      operator("resume");
      awaitResults(CLIENTS + 1);

      send(List.of(Map.of("customerId", "C-20", "update", true, "owners", NEW_LEAD)));
      awaitResults(CLIENTS + 2);

      Files.writeString(template, TEMPLATE.replace("\"Letters\"", "\"Letters\", \"Tax\""));
      running.awaitValue(
          () -> operator("rollout", "--template", "standard"), preview -> preview.contains("Tax"));
      operator("rollout", "--template", "standard", "--yes");
      awaitResults(2 * CLIENTS + 2);

      send(List.of(Map.of("customerId", "C-25", "offboard", true)));
      List<JsonNode> results = awaitResults(2 * CLIENTS + 3);

      assertThat(results)
          .map(result -> result.at("/data/correlationId").asText())
          .containsOnlyOnceElementsOf(sent);
      assertThat(running.sandbox.tenant().report().sites())
          .hasSize(CLIENTS + WITH_SITES)
          .filteredOn(site -> site.visibility().equals("Private"))
          .hasSize(CLIENTS)
          .allMatch(site -> site.finished() && site.folders().contains("Documents/Tax"));
      assertThat(siteOf("C-3", results).url()).isEqualTo(TenantAdmin.EXISTING_SITES + 5);
      assertThat(siteOf("C-3", results).owners()).contains(LEAD).hasSizeGreaterThan(1);
      assertThat(siteOf("C-30", results).displayName()).isEqualTo("Renamed Ltd");
      assertThat(siteOf("C-30", results).members()).containsExactlyInAnyOrder(LEAD, CLERK);
      assertThat(siteOf("C-20", results).owners()).containsExactly(NEW_LEAD);
      assertThat(siteOf("C-20", results).members()).containsExactlyInAnyOrder(NEW_LEAD, CLERK);
      assertThat(siteOf("C-25", results).members()).doesNotContain(CLERK);
      assertThat(operator("list", "--state", "closed")).hasLineCount(1).startsWith("C-25");
      assertThat(operator("list", "renamed"))
          .hasLineCount(1)
          .contains(siteOf("C-30", results).url());
    }
  }

  private static Map<String, Object> newClient(int n) {
    Map<String, Object> message =
        new HashMap<>(
            Map.of(
                "customerId", "C-" + n, "name", "Client " + n, "owners", LEAD, "members", CLERK));
    if (n <= WITH_SITES) {
      // The even ones are Public, and cannot be adopted.
      message.put("adoptSiteUrl", TenantAdmin.EXISTING_SITES + (2 * n - 1));
    }
    return message;
  }

  private void send(List<Map<String, Object>> bodies) {
    try (ServiceBusSenderClient sender =
        running.sandbox.namespace().sender().queueName(Sandbox.QUEUE).buildClient()) {
      for (Map<String, Object> body : bodies) {
        sent.add("crm-" + sent.size());
        sender.sendMessage(
            new ServiceBusMessage(Json.write(body)).setCorrelationId(Iterables.getLast(sent)));
      }
    }
  }

  private List<JsonNode> awaitResults(int count) {
    running.awaitValue(
        () -> running.sandbox.bus().messageCount(Sandbox.RESULTS_QUEUE), queued -> queued >= count);
    // A result may be sent twice.
    List<JsonNode> results =
        running.awaitValue(running.sandbox::results, distinct -> distinct.size() >= count);
    assertThat(results)
        .filteredOn(result -> !result.at("/data/outcome").asText().equals("completed"))
        .map(result -> result.get("data"))
        .isEmpty();
    assertThat(results).hasSize(count);
    return results;
  }

  private SiteReport siteOf(String id, List<JsonNode> results) {
    String url =
        results.stream()
            .filter(result -> result.path("subject").asText().equals(id))
            .findFirst()
            .orElseThrow()
            .at("/data/siteUrl")
            .asText();
    return Iterables.find(
        running.sandbox.tenant().report().sites(), site -> site.url().equals(url));
  }

  private String operator(String... args) {
    return Ran.sitegate(
            List.of(
                "--url",
                running.sandbox.appUrl().toString(),
                "--key",
                running.sandbox.functionKey()),
            args)
        .out();
  }
}
