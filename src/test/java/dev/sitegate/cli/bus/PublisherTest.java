package dev.sitegate.cli.bus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.bus.LocalBus;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PublisherTest {
  @AutoClose
  private static final LocalBus BUS =
      LocalBus.start(
          new LocalBus.Options(
              List.of("ordered", "split"), 5, Duration.ofMinutes(1), false, Set.of("ordered")));

  private final ServiceBusClientBuilder clients =
      new ServiceBusClientBuilder().connectionString(BUS.connectionString());

  @Test
  void everyBodyGetsASessionThatServiceBusHasRoomFor() {
    String longest = "x".repeat(128);
    String wide = "😀".repeat(128);
    try (Publisher publisher = new Publisher(clients, "ordered")) {
      Stream.of("2024/017", longest, wide).forEach(id -> publisher.add(customer(id)));
      publisher.add("{\"customerId\":\" nameless \"}".getBytes(UTF_8));
      publisher.add("not JSON".getBytes(UTF_8));
    }

    try (var browser = clients.receiver().queueName("ordered").buildClient()) {
      assertThat(browser.peekMessages(10))
          .extracting(ServiceBusReceivedMessage::getSessionId)
          .containsExactly(
              "2024/017",
              longest,
              new CustomerId(wide).digest(),
              "nameless",
              "sitegate-no-customer");
    }
  }

  @Test
  void aPartitionedQueueGetsEachMessageOnceThoughItRefusesTheBatch() {
    BUS.partition("split");

    try (Publisher publisher = new Publisher(clients, "split")) {
      Stream.of("A", "B", "A").forEach(id -> publisher.add(customer(id)));
      publisher.flush();
      Stream.of("C", "D").forEach(id -> publisher.add(customer(id)));
    }

    assertThat(BUS.messageCount("split")).isEqualTo(5);
  }

  private static byte[] customer(String id) {
    return CustomerRequest.of(id, "Contoso").toBody();
  }
}
