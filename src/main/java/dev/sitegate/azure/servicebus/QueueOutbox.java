package dev.sitegate.azure.servicebus;

import com.azure.messaging.servicebus.ServiceBusMessage;
import dev.sitegate.gate.line.Outbox;
import dev.sitegate.gate.line.Waiter;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.MessageStamp;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Sends SiteGate's own messages. Of the publisher's headers, they carry only its CorrelationId and
 * SessionId.
 */
public final class QueueOutbox implements Outbox {
  private final Supplier<CustomerQueue> queue;
  private final Supplier<Optional<String>> origin;

  /**
   * The queue is supplied late, as most of a build's steps send nothing.
   *
   * @param origin names the operator's action, if any, for which new messages are sent
   */
  public QueueOutbox(Supplier<CustomerQueue> queue, Supplier<Optional<String>> origin) {
    this.queue = queue;
    this.origin = origin;
  }

  @Override
  public void submit(CustomerRequest request) {
    queue.get().schedule(message(request), Duration.ZERO);
  }

  @Override
  public void resubmit(CustomerRequest request, MessageStamp sent) {
    queue.get().schedule(Stamps.keepOrder(message(request), sent), Duration.ZERO);
  }

  @Override
  public void wake(Waiter waiter, int attempt, Duration delay) {
    send(waiter, Stamps.WAKE_UP, attempt, delay);
  }

  @Override
  public void requeue(Waiter waiter, Duration delay) {
    send(waiter, Stamps.REQUEUED, 1, delay);
  }

  private void send(Waiter waiter, String stamp, int value, Duration delay) {
    ServiceBusMessage message = Stamps.keepOrder(message(waiter.request()), waiter.whenSent());
    message
        .getApplicationProperties()
        .putAll(
            Map.of(
                stamp,
                value,
                Stamps.DEFER_COUNT,
                waiter.deferCount(),
                Stamps.FIRST_SEEN,
                waiter.firstSeen().toString()));
    queue.get().schedule(message, delay);
  }

  private ServiceBusMessage message(CustomerRequest request) {
    ServiceBusMessage message =
        new ServiceBusMessage(request.toBody())
            .setContentType("application/json")
            .setMessageId(UUID.randomUUID().toString());
    origin.get().ifPresent(action -> message.getApplicationProperties().put(Stamps.ORIGIN, action));
    return message;
  }
}
