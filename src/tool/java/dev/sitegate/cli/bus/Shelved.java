package dev.sitegate.cli.bus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.azure.core.amqp.models.AmqpMessageBody;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.google.common.base.Ascii;
import dev.sitegate.azure.servicebus.SessionIds;
import dev.sitegate.azure.servicebus.Stamps;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.InvalidRequestException;
import dev.sitegate.message.MessageStamp;
import dev.sitegate.message.RequestParser;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rejected or dead-lettered message. */
public record Shelved(Shelf shelf, ServiceBusReceivedMessage message) {

  private static final Set<String> DEAD_LETTER_PROPERTIES =
      Set.of("DeadLetterReason", "DeadLetterErrorDescription");

  /** Such as r12 or d7. Unlike a MessageId, it is short and no other message has it. */
  public String handle() {
    return (shelf == Shelf.REJECTED ? "r" : "d") + message.getSequenceNumber();
  }

  public String reason() {
    Stream<@Nullable Object> parts =
        shelf == Shelf.REJECTED
            ? Stream.<@Nullable Object>of(
                message.getApplicationProperties().get(Stamps.REJECT_REASON))
            : Stream.of(message.getDeadLetterReason(), message.getDeadLetterErrorDescription());
    String reason = parts.filter(Objects::nonNull).map(String::valueOf).collect(joining(": "));
    return reason.isEmpty() ? "no reason was recorded" : reason;
  }

  /** A JMS client sends its text as an AMQP value, for which the SDK's getBody throws. */
  public byte[] body() {
    AmqpMessageBody body = message.getRawAmqpMessage().getBody();
    return switch (body.getBodyType()) {
      case DATA -> message.getBody().toBytes();
      case VALUE -> String.valueOf(body.getValue()).getBytes(UTF_8);
      case SEQUENCE -> String.valueOf(body.getSequence()).getBytes(UTF_8);
    };
  }

  public @Nullable CustomerId customerId() {
    try {
      return RequestParser.parse(body()).customerId();
    } catch (InvalidRequestException e) {
      return e.customerId();
    }
  }

  /** What its publisher would send today. The time to live may be what ended it, so it goes too. */
  ServiceBusMessage asNewRequest(byte[] body) {
    ServiceBusMessage request =
        new ServiceBusMessage(body)
            .setMessageId(UUID.randomUUID().toString())
            .setContentType(message.getContentType())
            .setSubject(message.getSubject())
            .setCorrelationId(message.getCorrelationId())
            // One that SiteGate chose is chosen again, as a correction may name another customer.
            .setSessionId(SessionIds.publishers(message.getSessionId(), body()))
            .setTo(message.getTo())
            .setReplyTo(message.getReplyTo())
            .setReplyToSessionId(message.getReplyToSessionId());
    Map<String, Object> properties = request.getApplicationProperties();
    properties.putAll(message.getApplicationProperties());
    properties.keySet().removeAll(Stamps.ALL);
    properties.keySet().removeAll(DEAD_LETTER_PROPERTIES);
    // Unless it has been corrected, it must not replace a newer request that waits.
    return Arrays.equals(body, body()) ? keepOrder(request) : request;
  }

  /** To stand in its place. The ID gains a suffix, or duplicate detection would drop the copy. */
  ServiceBusMessage copy() {
    String id = String.valueOf(message.getMessageId()).replaceFirst("~\\d+$", "");
    String suffix = "~" + message.getSequenceNumber();
    return keepOrder(new ServiceBusMessage(message))
        .setMessageId(Ascii.truncate(id, Stamps.MAX_ID - suffix.length(), "") + suffix);
  }

  private ServiceBusMessage keepOrder(ServiceBusMessage successor) {
    Map<String, Object> properties = message.getApplicationProperties();
    MessageStamp sent =
        Stamps.sent(properties, message.getEnqueuedTime().toInstant(), message.getSequenceNumber());
    String origin = Stamps.origin(properties, message.getMessageId());
    return Stamps.keepOrder(
        successor, new MessageStamp(sent.at(), sent.sequence(), null, null, origin));
  }
}
