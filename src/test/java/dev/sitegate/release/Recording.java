package dev.sitegate.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.TableEntity;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.TextFormat;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.HistoryEvent;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.OrchestrationState;
import dev.sitegate.sandbox.durable.TaskHub;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a release stored, as if it had stopped just now. Its folder's README describes it. */
final class Recording {
  /** Not the app's mapper, whose settings are among the things under test. */
  static final ObjectMapper MAPPER = new ObjectMapper();

  private static final Pattern PROTOBUF_TIME = Pattern.compile("(?<=seconds: )\\d+");

  /** A promoted place's key counts milliseconds down. */
  private static final Pattern PROMOTION = Pattern.compile("(?<=place:!)\\d+");

  private final Path folder;
  private final JsonNode moment;
  private final long ageSeconds;

  /** That day's times alone: the dates in customers' fields stay. */
  private final Pattern times;

  Recording(String commit) {
    folder = Path.of("src/test/resources/release-" + commit);
    moment = parse(read("moment.json"));
    Instant recorded = Instant.parse(moment.get("recordedUtc").asText());
    ageSeconds = Duration.between(recorded, Instant.now()).toSeconds();
    times = Pattern.compile(recorded.toString().substring(0, 10) + "T\\d\\d:\\d\\d:\\d\\d");
  }

  Path templates() {
    return folder.resolve("templates");
  }

  String graphUrl() {
    return moment.get("graphUrl").asText();
  }

  /** How many hand-made sites the tenant had before the first message. */
  int existingSites() {
    return moment.path("existingSites").asInt();
  }

  List<JsonNode> lines(String file) {
    return moved(read(file)).lines().map(Recording::parse).toList();
  }

  /** What the API said of the customers in these states. */
  List<JsonNode> answers(String... states) {
    return lines("answers.jsonl").stream()
        .filter(answer -> Set.of(states).contains(answer.get("state").asText()))
        .toList();
  }

  /** The customer's first message on the queue that has this property. */
  JsonNode message(String customerId, String property) {
    return lines("queue.jsonl").stream()
        .filter(message -> message.get("properties").has(property))
        .filter(message -> body(message).get("customerId").asText().equals(customerId))
        .findFirst()
        .orElseThrow();
  }

  void loadInto(TableClient table, String file, UnaryOperator<String> withTodaysIds) {
    for (JsonNode recorded : lines(file)) {
      JsonNode row = parse(withTodaysIds.apply(recorded.toString()));
      table.upsertEntity(
          new TableEntity(row.get("PartitionKey").asText(), row.get("RowKey").asText())
              .setProperties(toMap(row)));
    }
  }

  void loadInto(TaskHub hub, UnaryOperator<String> withTodaysIds) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("hub"))) {
      for (Path file : files.sorted().toList()) {
        List<String> lines = withTodaysIds.apply(moved(Files.readString(file))).lines().toList();
        List<HistoryEvent> history = new ArrayList<>();
        for (String event : lines.subList(1, lines.size())) {
          history.add(TextFormat.parse(event, HistoryEvent.class));
        }
        hub.load(TextFormat.parse(lines.get(0), OrchestrationState.class), history);
      }
    }
  }

  /** A recorded message, due at once. */
  static ServiceBusMessage toMessage(JsonNode recorded) {
    ServiceBusMessage message =
        new ServiceBusMessage(recorded.get("body").asText().getBytes(UTF_8))
            .setMessageId(recorded.get("messageId").asText())
            .setContentType(recorded.path("contentType").textValue())
            .setSubject(recorded.path("subject").textValue())
            .setCorrelationId(recorded.path("correlationId").textValue());
    message.getApplicationProperties().putAll(toMap(recorded.get("properties")));
    return message;
  }

  static JsonNode body(JsonNode message) {
    return parse(message.get("body").asText());
  }

  static JsonNode parse(String json) {
    try {
      return MAPPER.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String moved(String text) {
    String iso =
        times
            .matcher(text)
            .replaceAll(
                time ->
                    LocalDateTime.parse(time.group())
                        .plusSeconds(ageSeconds)
                        .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME));
    return add(PROMOTION, -1000 * ageSeconds, add(PROTOBUF_TIME, ageSeconds, iso));
  }

  private static String add(Pattern numbers, long amount, String text) {
    return numbers.matcher(text).replaceAll(n -> Long.toString(Long.parseLong(n.group()) + amount));
  }

  private static Map<String, Object> toMap(JsonNode object) {
    return MAPPER.convertValue(object, new TypeReference<>() {});
  }

  private String read(String file) {
    try {
      return Files.readString(folder.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
