package dev.sitegate.azure.servicebus;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusMessage;
import dev.sitegate.Finding.Severity;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.bus.LocalBus;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionKeysTest {
  private static final Set<String> QUEUES = Set.of("spread", "constant", "hot", "flood", "few");

  @AutoClose
  private static final LocalBus BUS =
      LocalBus.start(
          new LocalBus.Options(List.copyOf(QUEUES), 5, Duration.ofMinutes(1), false, QUEUES));

  @ParameterizedTest
  @CsvSource({
    "spread, 20, 20, 4, PASSED, 20 customers are spread over 17 sessions",
    "constant, 8, 8, 8, WARNING, '\"crm\" is constant: 8 of 8 customers'",
    "hot, 20, 20, 9, WARNING, '\"crm\" is hot: 9 of 20 customers'",
    "flood, 60, 1, 0, WARNING, '\"C-0\" is hot: 60 unread'",
    "few, 3, 3, 3, UNCHECKED, too few"
  })
  void aKeyThatManyShareIsNamed(
      String queue, int messages, int customers, int sharing, Severity severity, String reason) {
    var clients = new ServiceBusClientBuilder().connectionString(BUS.connectionString());
    try (var sender = clients.sender().queueName(queue).buildClient()) {
      for (int n = 0; n < messages; n++) {
        String id = "C-" + n % customers;
        sender.sendMessage(
            new ServiceBusMessage(CustomerRequest.of(id, "Contoso").toBody())
                .setSessionId(n < sharing ? "crm" : id));
      }
    }

    assertThat(new QueueProbe(clients, queue).sessionKeys())
        .singleElement()
        .satisfies(finding -> assertThat(finding.severity()).isEqualTo(severity))
        .satisfies(finding -> assertThat(finding.reason()).contains(reason));
    assertThat(BUS.lockedSessions(queue)).isEmpty();
  }
}
