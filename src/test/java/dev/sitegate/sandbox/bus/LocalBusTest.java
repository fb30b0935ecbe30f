package dev.sitegate.sandbox.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.azure.core.amqp.AmqpRetryOptions;
import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusException;
import com.azure.messaging.servicebus.ServiceBusFailureReason;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusProcessorClient;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.azure.messaging.servicebus.ServiceBusReceiverClient;
import com.azure.messaging.servicebus.ServiceBusSenderClient;
import com.azure.messaging.servicebus.models.DeadLetterOptions;
import com.azure.messaging.servicebus.models.ServiceBusMessageState;
import com.azure.messaging.servicebus.models.ServiceBusReceiveMode;
import com.azure.messaging.servicebus.models.SubQueue;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LocalBusTest {
  private static final String QUEUE = "Customers";
  private static final Duration LONG_LOCK = Duration.ofMinutes(5);

  private LocalBus bus;
  private ServiceBusClientBuilder clients;
  private ServiceBusSenderClient sender;
  private ServiceBusReceiverClient receiver;

  private void start(Duration lock, boolean duplicateDetection) {
    bus = LocalBus.start(new LocalBus.Options(List.of(QUEUE), 3, lock, duplicateDetection));
    clients =
        new ServiceBusClientBuilder()
            .connectionString(bus.connectionString())
            .retryOptions(
                new AmqpRetryOptions().setMaxRetries(0).setTryTimeout(Duration.ofSeconds(30)));
    sender = clients.sender().queueName(QUEUE).buildClient();
    receiver = receiving().buildClient();
  }

  @AfterEach
  void closingTheClientsLeavesNoConnection() {
    sender.close();
    receiver.close();
    await().until(() -> bus.connectionCount() == 0);
    bus.close();
  }

  @Test
  void aLockedMessageIsCountedAndPeekedUntilItIsCompleted() {
    start(LONG_LOCK, false);
    ServiceBusMessage sent = new ServiceBusMessage("hello").setSubject("new");
    sent.getApplicationProperties().put("DeferCount", 3);
    sender.sendMessage(sent);

    ServiceBusReceivedMessage locked = next(receiver);
    assertThat(locked.getBody()).hasToString("hello");
    assertThat(locked.getApplicationProperties()).containsEntry("DeferCount", 3);
    assertThat(receiver.peekMessage(locked.getSequenceNumber()).getSubject()).isEqualTo("new");
    assertThat(bus.messageCount(QUEUE)).isOne();
    assertThat(bus.connectionCount()).isOne();

    receiver.complete(locked);
    assertThat(receiver.peekMessage(locked.getSequenceNumber())).isNull();
    assertThat(bus.messageCount(QUEUE)).isZero();
  }

  @Test
  void aProcessorGetsEachMessageOfABatchOnce() {
    start(LONG_LOCK, false);
    List<String> bodies = IntStream.range(0, 200).mapToObj(Integer::toString).toList();
    Queue<String> seen = new ConcurrentLinkedQueue<>();
    try (ServiceBusProcessorClient processor =
        clients
            .processor()
            .queueName(QUEUE)
            .maxConcurrentCalls(8)
            .processMessage(context -> seen.add(context.getMessage().getBody().toString()))
            .processError(context -> seen.add(context.getException().toString()))
            .buildProcessorClient()) {
      processor.start();
      sender.sendMessages(bodies.stream().map(ServiceBusMessage::new).toList());
      await().atMost(Duration.ofMinutes(1)).until(() -> bus.messageCount(QUEUE) == 0);
    }
    assertThat(seen).containsExactlyInAnyOrderElementsOf(bodies);
  }

  @Test
  void aScheduledMessageWaitsUntilItIsCancelled() {
    start(LONG_LOCK, false);
    long first = sender.scheduleMessage(new ServiceBusMessage("a"), in(Duration.ofHours(1)));
    sender.sendMessage(new ServiceBusMessage("b").setScheduledEnqueueTime(in(Duration.ofHours(1))));
    sender.sendMessage(new ServiceBusMessage("now"));

    assertThat(next(receiver).getBody()).hasToString("now");
    assertThat(receiver.peekMessages(2, first))
        .extracting(ServiceBusReceivedMessage::getState)
        .containsExactly(ServiceBusMessageState.SCHEDULED, ServiceBusMessageState.SCHEDULED);

    sender.cancelScheduledMessage(first);
    assertThat(bus.messageCount(QUEUE)).isEqualTo(2);
  }

  @Test
  void aScheduledMessageActivatesWithANewSequenceNumber() {
    start(LONG_LOCK, false);
    // Opens the links first, which on a busy machine takes longer than the wait.
    sender.scheduleMessage(new ServiceBusMessage("later"), in(Duration.ofHours(1)));
    OffsetDateTime due = in(Duration.ofSeconds(1));
    long scheduled = sender.scheduleMessage(new ServiceBusMessage("soon"), due);

    ServiceBusReceivedMessage active = next(receiver);
    assertThat(active.getSequenceNumber()).isGreaterThan(scheduled);
    assertThat(active.getEnqueuedTime()).isAfter(due.minusNanos(1_000_000));
    assertThat(active.getState()).isEqualTo(ServiceBusMessageState.ACTIVE);
  }

  @Test
  void abandoningCountsDeliveriesAndEndsInTheDeadLetterQueue() {
    start(LONG_LOCK, false);
    sender.sendMessage(new ServiceBusMessage("poison"));
    for (int earlier = 0; earlier < 3; earlier++) {
      ServiceBusReceivedMessage message = next(receiver);
      assertThat(message.getDeliveryCount()).isEqualTo(earlier);
      receiver.abandon(message);
    }
    assertThat(bus.messageCount(QUEUE)).isZero();
    assertThat(bus.deadLetterCount(QUEUE)).isOne();
    assertThat(takeDeadLetter().getDeadLetterReason()).isEqualTo("MaxDeliveryCountExceeded");
    assertThat(bus.deadLetterCount(QUEUE)).isZero();
  }

  @Test
  void aReceiverCanDeadLetterWithItsOwnReason() {
    start(LONG_LOCK, false);
    sender.sendMessage(new ServiceBusMessage("bad"));
    receiver.deadLetter(next(receiver), new DeadLetterOptions().setDeadLetterReason("Unreadable"));
    assertThat(takeDeadLetter().getDeadLetterReason()).isEqualTo("Unreadable");
  }

  @Test
  void renewingMovesTheEndOfTheLock() {
    start(LONG_LOCK, false);
    sender.sendMessage(new ServiceBusMessage("slow"));
    ServiceBusReceivedMessage message = next(receiver);
    OffsetDateTime first = message.getLockedUntil();
    await().until(() -> receiver.renewMessageLock(message).isAfter(first));
    receiver.complete(message);
    assertThat(bus.messageCount(QUEUE)).isZero();
  }

  @Test
  void anExpiredLockCountsAsADeliveryAndCannotBeUsed() {
    start(Duration.ofMillis(300), false);
    sender.sendMessage(new ServiceBusMessage("slow"));
    ServiceBusReceivedMessage expired = next(receiver);

    assertThat(next(receiver).getDeliveryCount()).isPositive();
    assertFails(() -> receiver.complete(expired), ServiceBusFailureReason.MESSAGE_LOCK_LOST);
    assertFails(
        () -> receiver.renewMessageLock(expired), ServiceBusFailureReason.MESSAGE_LOCK_LOST);
  }

  @Test
  void duplicateDetectionAcceptsAndDropsARepeatedId() {
    start(LONG_LOCK, true);
    sender.sendMessage(new ServiceBusMessage("a").setMessageId("1"));
    sender.scheduleMessage(new ServiceBusMessage("b").setMessageId("1"), in(Duration.ofHours(1)));
    sender.sendMessage(new ServiceBusMessage("c").setMessageId("2"));
    assertThat(receiver.peekMessages(10, 0))
        .extracting(message -> message.getBody().toString())
        .containsExactly("a", "c");
  }

  @Test
  void aMessageMayBeUpTo256Kilobytes() {
    start(LONG_LOCK, false);
    sender.sendMessage(new ServiceBusMessage(new byte[250 * 1024]));
    assertThat(next(receiver).getBody().toBytes()).hasSize(250 * 1024);
    assertFails(
        () -> sender.sendMessage(new ServiceBusMessage(new byte[257 * 1024])),
        ServiceBusFailureReason.MESSAGE_SIZE_EXCEEDED);
  }

  @Test
  void anUnknownQueueIsNotFound() {
    start(LONG_LOCK, false);
    try (ServiceBusSenderClient lost = clients.sender().queueName("other").buildClient()) {
      assertFails(
          () -> lost.sendMessage(new ServiceBusMessage("a")),
          ServiceBusFailureReason.MESSAGING_ENTITY_NOT_FOUND);
    }
  }

  private ServiceBusClientBuilder.ServiceBusReceiverClientBuilder receiving() {
    return clients.receiver().queueName(QUEUE).maxAutoLockRenewDuration(Duration.ZERO);
  }

  private ServiceBusReceivedMessage takeDeadLetter() {
    try (ServiceBusReceiverClient deadLetters =
        receiving()
            .subQueue(SubQueue.DEAD_LETTER_QUEUE)
            .receiveMode(ServiceBusReceiveMode.RECEIVE_AND_DELETE)
            .buildClient()) {
      return next(deadLetters);
    }
  }

  private static ServiceBusReceivedMessage next(ServiceBusReceiverClient from) {
    return from.receiveMessages(1, Duration.ofSeconds(30)).stream().toList().get(0);
  }

  private static OffsetDateTime in(Duration wait) {
    return OffsetDateTime.now(ZoneOffset.UTC).plus(wait);
  }

  private static void assertFails(ThrowingCallable call, ServiceBusFailureReason reason) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            ServiceBusException.class, e -> assertThat(e.getReason()).isEqualTo(reason));
  }
}
