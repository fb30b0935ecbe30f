package dev.sitegate.azure.servicebus;

import com.azure.core.amqp.AmqpRetryOptions;
import com.azure.core.amqp.exception.AmqpErrorCondition;
import com.azure.core.amqp.exception.AmqpException;
import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.azure.messaging.servicebus.ServiceBusReceiverClient;
import com.azure.messaging.servicebus.ServiceBusSenderClient;
import com.google.common.base.Throwables;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.time.InstantSource;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The customer queue and its rejected queue, over one connection. Thread-safe; one per process. */
public final class CustomerQueue implements AutoCloseable {
  public static final String REJECTED_SUFFIX = "-rejected";

  private static final Logger LOG = Logger.getLogger(CustomerQueue.class.getName());

  /** The SDK applies these to a send, but not to a schedule request or a peek. */
  private static final AmqpRetryOptions RETRY =
      new AmqpRetryOptions()
          .setMaxRetries(2)
          .setDelay(Duration.ofMillis(500))
          .setTryTimeout(Duration.ofSeconds(15));

  /** What a throttled namespace asks for. */
  private static final Duration PAUSE = Duration.ofSeconds(2);

  /** A peek and a send may each take this long, and still end within a lock of five minutes. */
  private static final Duration KEEP_TRYING = Duration.ofSeconds(90);

  private final FailsafeExecutor<Object> retrying;
  private final ServiceBusSenderClient sender;
  private final ServiceBusSenderClient rejected;
  private final ServiceBusReceiverClient browser;
  private final InstantSource clock;
  private final ServiceBusClientBuilder namespace;
  private final Map<String, ServiceBusSenderClient> others = new ConcurrentHashMap<>();

  public CustomerQueue(ServiceBusClientBuilder namespace, String queue, InstantSource clock) {
    this(namespace, queue, clock, PAUSE);
  }

  CustomerQueue(
      ServiceBusClientBuilder namespace, String queue, InstantSource clock, Duration pause) {
    // The thread waits, since the only other way to keep the message is to use up a delivery.
    this.retrying =
        Failsafe.with(
            RetryPolicy.builder()
                .handleIf(CustomerQueue::isTransient)
                .withDelay(pause)
                .withMaxRetries((int) KEEP_TRYING.dividedBy(PAUSE))
                .withMaxDuration(KEEP_TRYING)
                .build());
    this.namespace = namespace.retryOptions(RETRY);
    this.sender = namespace.sender().queueName(queue).buildClient();
    this.rejected = namespace.sender().queueName(queue + REJECTED_SUFFIX).buildClient();
    this.browser = namespace.receiver().queueName(queue).buildClient();
    this.clock = clock;
  }

  void schedule(ServiceBusMessage message, Duration delay) {
    if (delay.isZero()) {
      send(sender, message); // A scheduled one activates at no promised precision.
    } else {
      OffsetDateTime due = clock.instant().plus(delay).atOffset(ZoneOffset.UTC);
      retrying.run(() -> sender.scheduleMessage(SessionIds.ensure(message), due));
    }
  }

  /** To another queue or a topic of the namespace, which have the same kind of address. */
  void sendTo(String entity, ServiceBusMessage message) {
    send(
        others.computeIfAbsent(entity, name -> namespace.sender().queueName(name).buildClient()),
        message);
  }

  void reject(ServiceBusMessage message) {
    send(rejected, message);
  }

  private void send(ServiceBusSenderClient to, ServiceBusMessage message) {
    retrying.run(() -> to.sendMessage(SessionIds.ensure(message)));
  }

  private static boolean isTransient(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(e -> e instanceof AmqpException amqp && amqp.isTransient());
  }

  /** Whether a send failed for what the message holds, and so would fail every time. */
  static boolean isUnsendable(RuntimeException failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(
            e ->
                e instanceof IllegalArgumentException
                    || (e instanceof AmqpException amqp
                        && amqp.getErrorCondition()
                            == AmqpErrorCondition.LINK_PAYLOAD_SIZE_EXCEEDED));
  }

  /** Empty if the message cannot be read, for whatever reason. */
  Optional<ServiceBusReceivedMessage> peek(long sequenceNumber) {
    try {
      // A peek answers with the next message if that one is gone.
      return Optional.ofNullable(retrying.get(() -> browser.peekMessage(sequenceNumber)))
          .filter(message -> message.getSequenceNumber() == sequenceNumber);
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, "A message's headers could not be read, so its copy lacks them", e);
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    others.values().forEach(ServiceBusSenderClient::close);
    browser.close();
    rejected.close();
    sender.close();
  }
}
