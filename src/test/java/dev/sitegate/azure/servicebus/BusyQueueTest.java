package dev.sitegate.azure.servicebus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.azure.messaging.servicebus.ServiceBusReceiverClient;
import dev.sitegate.sandbox.bus.LocalBus;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Deferring on a throttled queue. The broker's clock moves by the real pause at each request. */
class BusyQueueTest {
  private final LocalBus bus =
      LocalBus.start(
          new LocalBus.Options(List.of("q", "q-rejected"), 1, Duration.ofMinutes(5), false));
  private final CustomerQueue queue =
      new CustomerQueue(namespace(), "q", InstantSource.system(), Duration.ofMillis(1));
  private final ServiceBusReceiverClient receiver =
      namespace().receiver().queueName("q").buildClient();
  private final AtomicLong seconds = new AtomicLong();

  @AfterEach
  void stop() {
    receiver.close();
    queue.close();
    bus.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void waitingUsesNoDeliveryAndLosesNoHeaderThroughAMinuteOfThrottling(boolean afterThePeek) {
    queue.schedule(new ServiceBusMessage("{}").setCorrelationId("crm-7"), Duration.ZERO);
    ServiceBusReceivedMessage first = take();
    QueueDelivery delivery =
        new QueueDelivery(
            queue,
            first.getBody().toBytes(),
            new QueueDelivery.Metadata(
                "m", first.getSequenceNumber(), "2030-01-01T09:00:00", "{}"));
    if (afterThePeek) {
      assertThat(delivery.sent().correlationId()).isEqualTo("crm-7");
    }
    throttleFor(Duration.ofMinutes(1));

    delivery.defer(Duration.ofMillis(1));
    receiver.complete(first);

    assertThat(seconds).hasValueGreaterThan(60);
    assertThat(take().getCorrelationId()).isEqualTo("crm-7");
    assertThat(bus.messageCount("q")).isOne();
    assertThat(bus.deadLetterCount("q")).isZero();
  }

  @Test
  void itGivesUpWellInsideTheLock() {
    throttleFor(Duration.ofHours(1));

    assertThatRuntimeException()
        .isThrownBy(() -> queue.schedule(new ServiceBusMessage("{}"), Duration.ofMinutes(1)))
        .withMessageContaining("throttled");
    assertThat(seconds).hasValueBetween(90L, 100L);
  }

  private void throttleFor(Duration length) {
    bus.throttle("q", length, () -> Instant.ofEpochSecond(seconds.getAndAdd(2)));
  }

  private ServiceBusReceivedMessage take() {
    return receiver.receiveMessages(1).iterator().next();
  }

  private ServiceBusClientBuilder namespace() {
    return new ServiceBusClientBuilder().connectionString(bus.connectionString());
  }
}
