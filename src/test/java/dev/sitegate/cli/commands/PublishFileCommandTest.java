package dev.sitegate.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.azure.messaging.servicebus.ServiceBusReceiverClient;
import dev.sitegate.Json;
import dev.sitegate.cli.Ran;
import dev.sitegate.message.Priority;
import dev.sitegate.message.RequestParser;
import dev.sitegate.sandbox.bus.LocalBus;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishFileCommandTest {
  private static final String QUEUE = "customers";

  private final LocalBus bus =
      LocalBus.start(new LocalBus.Options(List.of(QUEUE), 3, Duration.ofMinutes(1), false));
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir Path folder;

  @AfterEach
  void theKeyIsNeverPrinted() {
    bus.close();
    assertThat(out + " " + err).doesNotContain("SharedAccessKey");
  }

  @Test
  void customersArriveInOrderAsJson() throws IOException {
    List<String> customers = customers(3, "Crème");
    assertThat(publish(customers, QUEUE)).isZero();

    assertThat(out.toString().lines()).containsExactly("Sent 3 customers to the queue customers.");
    await().until(() -> bus.connectionCount() == 0);
    assertThat(queued()).map(message -> message.getBody().toString()).isEqualTo(customers);
    assertThat(queued()).allMatch(message -> message.getContentType().equals("application/json"));
  }

  @Test
  void thePriorityOptionYieldsToACustomersOwn() throws IOException {
    List<String> lines =
        List.of(
            "{\"customerId\":1,\"name\":\"N\"}",
            "{\"customerId\":2,\"name\":\"N\",\"buildPriority\":\"high\"}");
    assertThat(publish(lines, QUEUE, "--priority", "low")).isZero();

    assertThat(queued())
        .map(message -> RequestParser.parse(message.getBody().toBytes()).priority())
        .containsExactly(Priority.LOW, Priority.HIGH);
  }

  @Test
  void largeCustomersAreSplitIntoBatchesThatFit() throws IOException {
    assertThat(publish(customers(10, "n".repeat(60_000)), QUEUE)).isZero();
    assertThat(bus.messageCount(QUEUE)).isEqualTo(10);
    assertThat(err.toString().lines()).containsExactly("Sent 4 of 10...", "Sent 8 of 10...");
  }

  @Test
  void jsonIsTheOnlyThingOnStandardOutput() throws IOException {
    assertThat(publish(customers(1200, "N"), QUEUE, "--json")).isZero();
    assertThat(bus.messageCount(QUEUE)).isEqualTo(1200);
    assertThat(out.toString()).hasLineCount(1);
    assertThat(Json.read(out.toString(), PublishFileCommand.Result.class))
        .isEqualTo(
            new PublishFileCommand.Result(
                QUEUE, false, 1200, 1200, List.of(), null, null, List.of()));
  }

  @Test
  void oneBadLineStopsTheWholeFile() throws IOException {
    List<String> lines = new ArrayList<>(customers(600, "N"));
    lines.add("{\"customerId\": \"last\"}");
    assertThat(publish(lines, QUEUE)).isEqualTo(2);
    assertThat(err.toString()).contains("line 601: name is missing", "Sent nothing");
    assertThat(bus.messageCount(QUEUE)).isZero();
  }

  @Test
  void aFieldThatAKnownTemplateNeedsIsCheckedAndAnUnknownTemplateIsLetThrough() throws IOException {
    List<String> lines =
        List.of(
            "{\"customerId\": 1, \"name\": \"N\", \"template\": \"deployed-elsewhere\"}",
            "{\"customerId\": 2, \"name\": \"N\", \"template\": \"needs-region\"}");
    assertThat(publish(lines, QUEUE)).isEqualTo(2);
    assertThat(err.toString()).contains("line 2: ", "region").doesNotContain("line 1: ");
    assertThat(bus.messageCount(QUEUE)).isZero();
  }

  @Test
  void aDryRunSendsNothing() throws IOException {
    assertThat(publish(customers(1, "N"), QUEUE, "--dry-run")).isZero();
    assertThat(out.toString()).startsWith("Would send 1 customer to");
    assertThat(bus.messageCount(QUEUE)).isZero();
  }

  @Test
  void aMissingQueueIsNamedInOneLine() throws IOException {
    assertThat(publish(customers(2, "N"), "other")).isOne();
    assertThat(err.toString().lines())
        .containsExactly("Sent 0 of 2, because the queue other does not exist: check --queue");
  }

  @Test
  void aBusThatIsDownIsReportedInOneLine() throws IOException {
    bus.close();
    assertThat(publish(customers(2, "N"), QUEUE)).isOne();
    assertThat(err.toString())
        .hasLineCount(1)
        .startsWith("Sent 0 of 2, because Service Bus cannot be reached at 127.0.0.1:");
    assertThat(out.toString()).isEmpty();
  }

  private int publish(List<String> lines, String queue, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.add(Files.write(folder.resolve("customers.jsonl"), lines).toString());
    arguments.add("--queue=" + queue);
    arguments.add("--connection-string=" + bus.connectionString());
    return Ran.sitegate(out, err, arguments, "publish").exit();
  }

  private static List<String> customers(int count, String name) {
    return IntStream.range(0, count)
        .mapToObj(id -> "{\"customerId\":\"C-%d\",\"name\":\"%s\"}".formatted(id, name))
        .toList();
  }

  private List<ServiceBusReceivedMessage> queued() {
    try (ServiceBusReceiverClient receiver =
        new ServiceBusClientBuilder()
            .connectionString(bus.connectionString())
            .receiver()
            .queueName(QUEUE)
            .buildClient()) {
      return receiver.peekMessages(10).stream().toList();
    }
  }
}
