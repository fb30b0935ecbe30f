package dev.sitegate.cli.trial;

import static java.util.Objects.requireNonNull;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.azure.messaging.servicebus.ServiceBusReceiverAsyncClient;
import com.azure.messaging.servicebus.ServiceBusSenderAsyncClient;
import dev.sitegate.azure.servicebus.SessionIds;
import dev.sitegate.cli.bus.BusFailure;
import dev.sitegate.diagnostics.Observation;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/**
 * Whether the queue takes a scheduled message with a session, and shows that session to a peek that
 * holds no lock. SiteGate counts on both, whether or not the queue requires sessions.
 */
final class SessionTrial {
  private SessionTrial() {}

  static Observation observe(ServiceBusClientBuilder bus, String queue, byte[] body) {
    try (ServiceBusSenderAsyncClient sender = bus.sender().queueName(queue).buildAsyncClient();
        ServiceBusReceiverAsyncClient browser =
            bus.receiver().queueName(queue).buildAsyncClient()) {
      ServiceBusMessage message = SessionIds.ensure(new ServiceBusMessage(body));
      long number = schedule(sender, message);
      ServiceBusReceivedMessage peeked;
      try {
        peeked = browser.peekMessage(number).timeout(PeekTrial.TIMEOUT).block();
      } finally {
        cancel(sender, number);
      }
      if (peeked == null || peeked.getSequenceNumber() != number) {
        return Observation.unobserved("the peek did not give the message asked for");
      }
      return message.getSessionId().equals(peeked.getSessionId())
          ? Observation.holds(
              "a scheduled message kept its session, and one without was "
                  + (takesNoSession(sender, body)
                      ? "taken too: the queue has no sessions"
                      : "refused: the queue requires sessions"))
          : Observation.broken("a scheduled message came back in session " + peeked.getSessionId());
    } catch (RuntimeException e) {
      String why = BusFailure.describe(e, queue);
      return SessionIds.isRefusal(e) ? Observation.broken(why) : Observation.unobserved(why);
    }
  }

  private static boolean takesNoSession(ServiceBusSenderAsyncClient sender, byte[] body) {
    long number;
    try {
      number = schedule(sender, new ServiceBusMessage(body));
    } catch (RuntimeException e) {
      if (SessionIds.isRefusal(e)) {
        return false;
      }
      throw e;
    }
    cancel(sender, number);
    return true;
  }

  private static long schedule(ServiceBusSenderAsyncClient sender, ServiceBusMessage message) {
    OffsetDateTime due = OffsetDateTime.now(ZoneOffset.UTC).plus(PeekTrial.AHEAD);
    return requireNonNull(sender.scheduleMessage(message, due).timeout(PeekTrial.TIMEOUT).block());
  }

  private static void cancel(ServiceBusSenderAsyncClient sender, long number) {
    sender.cancelScheduledMessage(number).timeout(PeekTrial.TIMEOUT).block();
  }
}
