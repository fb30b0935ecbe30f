package dev.sitegate.azure.servicebus;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import dev.sitegate.Json;
import dev.sitegate.gate.line.Waiter;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.bus.LocalBus;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionIdsTest {
  private static final CustomerRequest REQUEST = CustomerRequest.of("C-1", "Contoso");
  private static final Duration LATER = Duration.ofHours(1);

  @AutoClose
  private final LocalBus bus =
      LocalBus.start(
          new LocalBus.Options(List.of("q", "q-rejected"), 5, LATER, false, Set.of("q")));

  /** The peek finds nothing here, so the session can only have come from the trigger. */
  @ParameterizedTest
  @CsvSource({"1, crm", "0, C-1", "50, C-1"})
  void allThatFollowsFromAMessageKeepsItsSessionIfItHasOneThatFits(int repeats, String expected) {
    var clients = new ServiceBusClientBuilder().connectionString(bus.connectionString());
    try (CustomerQueue queue = new CustomerQueue(clients, "q", InstantSource.system());
        var main = clients.receiver().queueName("q").buildClient();
        var rejected = clients.receiver().queueName("q-rejected").buildClient()) {
      QueueDelivery delivery =
          new QueueDelivery(
              queue,
              REQUEST.toBody(),
              new QueueDelivery.Metadata(
                  "m", 99, "2026-01-01T00:00:00", "{}", "crm".repeat(repeats)));
      Waiter waiter = new Waiter(REQUEST, Instant.now(), 1, null, delivery.sent(), null, null);
      Waiter stored = Json.read(Json.write(waiter), Waiter.class);
      QueueOutbox outbox = new QueueOutbox(() -> queue, Optional::empty);

      delivery.defer(LATER);
      delivery.reject("why");
      outbox.wake(stored, 1, Duration.ZERO);
      outbox.requeue(stored, LATER);
      outbox.resubmit(REQUEST, stored.whenSent());
      outbox.submit(CustomerRequest.of("C-2", "Fabrikam"));

      assertThat(main.peekMessages(10))
          .extracting(ServiceBusReceivedMessage::getSessionId)
          .containsExactly(expected, expected, expected, expected, "C-2");
      assertThat(rejected.peekMessage().getSessionId()).isEqualTo(expected);
    }
  }
}
