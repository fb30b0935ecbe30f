package dev.sitegate.cli.trial;

import static java.util.Objects.requireNonNull;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.azure.messaging.servicebus.ServiceBusReceiverAsyncClient;
import com.azure.messaging.servicebus.ServiceBusSenderAsyncClient;
import dev.sitegate.cli.bus.BusFailure;
import dev.sitegate.diagnostics.Observation;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/**
 * Whether a peek by sequence number gives that very message, which is how a clone gets its headers.
 * Only a scheduled message tells its sender its number, so this schedules some and cancels them.
 */
final class PeekTrial {
  /** Several, since a partitioned queue spreads their sessions over its partitions. */
  private static final int MESSAGES = 4;

  static final Duration AHEAD = Duration.ofMinutes(10);
  static final Duration TIMEOUT = Duration.ofSeconds(15);
  private static final String SUBJECT = "sitegate trial";

  private PeekTrial() {}

  /** {@code body} is the trial customer's, so one that escapes cancelling makes no other site. */
  static Observation observe(ServiceBusClientBuilder bus, String queue, byte[] body) {
    try (ServiceBusSenderAsyncClient sender = bus.sender().queueName(queue).buildAsyncClient();
        ServiceBusReceiverAsyncClient browser =
            bus.receiver().queueName(queue).buildAsyncClient()) {
      for (int i = 0; i < MESSAGES; i++) {
        ServiceBusMessage message =
            new ServiceBusMessage(body).setSubject(SUBJECT).setSessionId(SUBJECT + " " + i);
        OffsetDateTime due = OffsetDateTime.now(ZoneOffset.UTC).plus(AHEAD);
        long number = requireNonNull(sender.scheduleMessage(message, due).timeout(TIMEOUT).block());
        try {
          ServiceBusReceivedMessage peeked = browser.peekMessage(number).timeout(TIMEOUT).block();
          if (peeked == null
              || peeked.getSequenceNumber() != number
              || !SUBJECT.equals(peeked.getSubject())) {
            return Observation.broken(
                "a peek at message %d gave %s: is the queue partitioned?"
                    .formatted(
                        number,
                        peeked == null ? "nothing" : "message " + peeked.getSequenceNumber()));
          }
        } finally {
          sender.cancelScheduledMessage(number).timeout(TIMEOUT).block();
        }
      }
      return Observation.holds(
          "each of " + MESSAGES + " scheduled messages was peeked by its number, with its subject");
    } catch (RuntimeException e) {
      return Observation.unobserved(BusFailure.describe(e, queue));
    }
  }
}
