package dev.sitegate.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.azure.messaging.servicebus.ServiceBusReceiverClient;
import com.azure.messaging.servicebus.ServiceBusSenderClient;
import com.azure.messaging.servicebus.models.DeadLetterOptions;
import dev.sitegate.azure.servicebus.Stamps;
import dev.sitegate.cli.Ran;
import dev.sitegate.sandbox.bus.LocalBus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectedCommandTest {
  private static final String QUEUE = "customers";
  private static final String REJECTED = "customers-rejected";
  private static final String NAMELESS = "{\"customerId\":\"C-9\"}";

  private final LocalBus bus =
      LocalBus.start(
          new LocalBus.Options(List.of(QUEUE, REJECTED), 5, Duration.ofMinutes(1), false));
  private final ServiceBusClientBuilder clients =
      new ServiceBusClientBuilder().connectionString(bus.connectionString());

  @AfterEach
  void stop() {
    bus.close();
  }

  @Test
  void bothKindsAreListedWithReasonsAndAsPlainText() {
    assertThat(rejected().exit()).isZero();
    reject("\033[2J");
    deadLetter(new ServiceBusMessage(customer("C-1")));

    Ran list = rejected();
    assertThat(list.exit()).isOne();
    assertThat(list.out())
        .contains("r1    (no ID)  rejected", "as it was", "d1    C-1  dead-lettered", "Crashed")
        .doesNotContain("\033");
    assertThat(rejected("--json").json().at("/messages/0/body").asText()).isEqualTo("\033[2J");
  }

  @Test
  void aResubmittedMessageIsANewRequestFromTheSamePublisher() {
    ServiceBusMessage old =
        new ServiceBusMessage(customer("C-1"))
            .setMessageId("old")
            .setSubject("subject")
            .setSessionId("crm")
            .setCorrelationId("order-7")
            .setContentType("application/json")
            .setTimeToLive(Duration.ofHours(1));
    Stamps.ALL.forEach(stamp -> old.getApplicationProperties().put(stamp, 1));
    old.getApplicationProperties().put("crm", 7L);
    deadLetter(old);

    assertThat(rejected("--resubmit", "D1").exit()).isZero();

    assertThat(bus.deadLetterCount(QUEUE)).isZero();
    assertThat(peek(QUEUE))
        .singleElement()
        .satisfies(
            sent -> {
              assertThat(sent.getBody()).hasToString(customer("C-1"));
              assertThat(sent.getMessageId()).isNotEqualTo("old");
              assertThat(sent.getSessionId()).isEqualTo("crm");
              assertThat(sent.getSubject()).isEqualTo("subject");
              assertThat(sent.getCorrelationId()).isEqualTo("order-7");
              assertThat(sent.getContentType()).isEqualTo("application/json");
              assertThat(sent.getTimeToLive()).isGreaterThan(Duration.ofDays(1));
              assertThat(sent.getApplicationProperties())
                  .containsEntry("crm", 7L)
                  .containsOnlyKeys("crm", "SiteGateSent", "SiteGateOrigin");
            });
  }

  @Test
  void onePassedOverMoreOftenThanTheQueueAllowsIsNeitherPushedOutNorLeftLocked() {
    reject(NAMELESS);
    ServiceBusReceivedMessage first = peek(REJECTED).get(0);

    for (int pass = 0; pass < 6; pass++) {
      reject(customer("C-1"));
      String handle = "r" + peek(REJECTED).get(1).getSequenceNumber();
      assertThat(rejected("--discard", handle).exit()).isZero();
    }

    assertThat(bus.deadLetterCount(REJECTED)).isZero();
    assertThat(peek(REJECTED))
        .singleElement()
        .satisfies(
            left -> {
              assertThat(left.getBody()).hasToString(NAMELESS);
              assertThat(left.getMessageId()).startsWith(first.getMessageId());
              assertThat(left.getApplicationProperties())
                  .containsEntry("RejectReason", "as it was");
            });
    assertThat(rejected("--discard", "all").out()).contains("1 of 1 discarded");
  }

  @Test
  void oneThatCanNeverSucceedStaysUntilItIsCorrected(@TempDir Path folder) throws IOException {
    reject(NAMELESS, customer("C-1"));
    Ran all = rejected("--resubmit", "all");
    assertThat(all.exit()).isOne();
    assertThat(all.out()).contains("Left r1", "name is missing", "1 of 2 resubmitted");

    Path file = folder.resolve("fix.json");
    assertThat(rejected("--save", "r1", "--file", file.toString()).exit()).isZero();
    assertThat(file).hasContent(NAMELESS);
    Files.writeString(file, customer("C-9"));
    assertThat(rejected("--save", "r1", "--file", file.toString()).err()).contains("exists");
    assertThat(rejected("--resubmit", "r1", "--file", file.toString()).exit()).isZero();

    assertThat(peek(QUEUE))
        .map(message -> message.getBody().toString())
        .containsExactly(customer("C-1"), customer("C-9"));
    assertThat(peek(QUEUE)).map(message -> message.getSessionId()).containsExactly("C-1", "C-9");
    assertThat(bus.messageCount(REJECTED)).isZero();
  }

  @Test
  void oneWrongHandleStopsTheWholeChoice() {
    reject(customer("C-1"));
    assertThat(rejected("--discard", "r1,r2").exit()).isEqualTo(2);
    assertThat(bus.messageCount(REJECTED)).isOne();
  }

  private Ran rejected(String... args) {
    return Ran.sitegate(
        List.of(args),
        "rejected",
        "--queue=" + QUEUE,
        "--connection-string",
        bus.connectionString());
  }

  private void reject(String... bodies) {
    List<ServiceBusMessage> messages = Stream.of(bodies).map(ServiceBusMessage::new).toList();
    messages.forEach(each -> each.getApplicationProperties().put("RejectReason", "as it was"));
    send(REJECTED, messages);
  }

  private void deadLetter(ServiceBusMessage message) {
    send(QUEUE, List.of(message));
    try (ServiceBusReceiverClient receiver = clients.receiver().queueName(QUEUE).buildClient()) {
      receiver.deadLetter(
          receiver.receiveMessages(1).iterator().next(),
          new DeadLetterOptions().setDeadLetterReason("Crashed"));
    }
  }

  private void send(String queue, List<ServiceBusMessage> messages) {
    try (ServiceBusSenderClient sender = clients.sender().queueName(queue).buildClient()) {
      sender.sendMessages(messages);
    }
  }

  private List<ServiceBusReceivedMessage> peek(String queue) {
    try (ServiceBusReceiverClient receiver = clients.receiver().queueName(queue).buildClient()) {
      return receiver.peekMessages(10).stream().toList();
    }
  }

  private static String customer(String id) {
    return "{\"customerId\":\"" + id + "\",\"name\":\"Contoso\"}";
  }
}
