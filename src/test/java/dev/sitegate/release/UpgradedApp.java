package dev.sitegate.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.azure.data.tables.TableClient;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusSenderClient;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Event;
import dev.sitegate.azure.table.Azurite;
import dev.sitegate.functions.Setting;
import dev.sitegate.gate.line.LineStore;
import dev.sitegate.sandbox.Sandbox;
import dev.sitegate.sandbox.durable.TaskHub;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** Today's app with the recorded deployment's settings, seen through its queue, API and log. */
final class UpgradedApp implements AutoCloseable {
  final Sandbox sandbox;

  private final List<JsonNode> events = new CopyOnWriteArrayList<>();
  private final HttpClient http = HttpClient.newHttpClient();

  private final Recording recording;

  /** {@code templates} are the recording's, or a copy of them for a test to edit. */
  UpgradedApp(Recording recording, Path templates, Duration minute, LineStore line) {
    this.recording = recording;
    Map<Setting, String> settings = new HashMap<>();
    settings.put(Setting.SITEGATE_TEMPLATES, templates.toString());
    settings.put(Setting.SITEGATE_MAX_CONCURRENT, "40");
    settings.put(Setting.SITEGATE_MAX_CONCURRENT_CEILING, "50");
    settings.put(Setting.SITEGATE_DEFER_DELAYS, "100ms,1h");
    // Not shrunk, or the recorded builds would look stuck on a busy machine.
    Stream.of(
            Setting.SITEGATE_START_GRACE,
            Setting.SITEGATE_STUCK_AFTER,
            Setting.SITEGATE_EVICT_AFTER,
            Setting.SITEGATE_SITE_TIMEOUT,
            Setting.SITEGATE_BUILD_DEADLINE)
        .forEach(wait -> settings.put(wait, wait.defaultValue()));
    sandbox =
        new Sandbox(
            new Sandbox.Options(minute, Set.of(), settings, recording.existingSites(), false),
            line,
            this::log);
  }

  /** Skips the test if Azurite is absent, unless tools are required. */
  static Azurite startAzurite() throws IOException {
    try {
      return new Azurite();
    } catch (IOException e) {
      assumeTrue(Boolean.getBoolean("requireTools"), "azurite-table is not on PATH");
      throw e;
    }
  }

  static ConditionFactory patiently() {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .atMost(Duration.ofMinutes(1));
  }

  /** Gives the tenant the recording's sites, and returns what puts today's IDs into its text. */
  UnaryOperator<String> loadTenant() {
    GraphReplay graph = new GraphReplay(sandbox.tenant(), recording.graphUrl());
    graph.send(recording.lines("graph.jsonl"));
    List<JsonNode> held = recording.lines("tenant.jsonl");
    Sites replayed = patiently().until(this::sites, all -> all.count() == held.size());
    held.forEach(replayed::assertOneLike);
    return graph::withTodaysIds;
  }

  /** Loads the line, whatever {@code alongside} loads, the task hub and the queue. */
  void loadWork(TableClient line, UnaryOperator<String> withTodaysIds, Runnable alongside)
      throws IOException {
    // A sweep must not find the slots before their builds.
    TaskHub hub = sandbox.hub();
    hub.setReachable(false);
    recording.loadInto(line, "table.jsonl", withTodaysIds);
    alongside.run();
    recording.loadInto(hub, withTodaysIds);
    hub.setReachable(true);
    send(recording.lines("queue.jsonl").stream().map(Recording::toMessage).toList());
  }

  Sites sites() {
    return new Sites(sandbox.tenant());
  }

  void send(List<ServiceBusMessage> messages) {
    try (ServiceBusSenderClient sender =
        sandbox.namespace().sender().queueName(Sandbox.QUEUE).buildClient()) {
      messages.forEach(sender::sendMessage);
    }
  }

  JsonNode get(String route) {
    return call("GET", route);
  }

  JsonNode customer(String id) {
    return get("customer?id=" + URLEncoder.encode(id, UTF_8));
  }

  void post(String route) {
    call("POST", route);
  }

  List<String> line() {
    return get("line").get("waiters").findValuesAsText("customerId");
  }

  List<JsonNode> events(String name) {
    return events.stream().filter(event -> event.path("event").asText().equals(name)).toList();
  }

  /** The customers of these events, in the order of the log. */
  List<String> logged(String name) {
    return events(name).stream().map(event -> event.get("customerId").asText()).toList();
  }

  @Override
  public void close() {
    sandbox.close();
  }

  private JsonNode call(String method, String route) {
    HttpResponse<String> reply =
        http.sendAsync(
                HttpRequest.newBuilder(sandbox.appUrl().resolve("api/" + route))
                    .header("x-functions-key", sandbox.functionKey())
                    .method(method, HttpRequest.BodyPublishers.noBody())
                    .build(),
                HttpResponse.BodyHandlers.ofString())
            .join();
    assertThat(reply.statusCode()).as("%s: %s", route, reply.body()).isLessThan(300);
    return Recording.parse(reply.body());
  }

  private void log(String line) {
    if (line.startsWith(Event.PREFIX)) {
      events.add(Recording.parse(line.substring(Event.PREFIX.length())));
    }
  }
}
