package dev.sitegate.azure.servicebus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.messaging.servicebus.ServiceBusMessage;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import dev.sitegate.Json;
import dev.sitegate.admission.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** A message as the Functions trigger hands it over. */
public final class QueueDelivery implements Delivery {
  /** The trigger's metadata, in the forms that the Java worker binds without loss. */
  public record Metadata(
      String messageId,
      long sequenceNumber,
      String enqueuedTimeUtc,
      String applicationProperties) {}

  private final CustomerQueue queue;
  private final byte[] body;
  private final Metadata metadata;
  private final Map<String, Object> properties = new LinkedHashMap<>();

  public QueueDelivery(CustomerQueue queue, byte[] body, Metadata metadata) {
    this.queue = queue;
    this.body = body;
    this.metadata = metadata;
    Json.read(metadata.applicationProperties(), JsonNode.class).properties().stream()
        .filter(property -> !property.getValue().isNull())
        .forEach(property -> properties.put(property.getKey(), sendable(property.getValue())));
  }

  @Override
  public String messageId() {
    return metadata.messageId();
  }

  @Override
  public byte[] body() {
    return body;
  }

  @Override
  public Instant firstSeen() {
    Instant enqueued = Stamps.time(metadata.enqueuedTimeUtc()).orElseThrow();
    return Stamps.time(properties.get(Stamps.FIRST_SEEN))
        .filter(enqueued::isAfter)
        .orElse(enqueued);
  }

  @Override
  public int deferCount() {
    return Stamps.count(properties.get(Stamps.DEFER_COUNT));
  }

  @Override
  public int wakeUp() {
    return Stamps.count(properties.get(Stamps.WAKE_UP));
  }

  @Override
  public boolean isRequeued() {
    return properties.containsKey(Stamps.REQUEUED);
  }

  @Override
  public void defer(Duration delay) {
    // An ID of its own, or duplicate detection would drop the clone. The same one if this message
    // is redelivered, so that it drops a second clone.
    String hop = String.join("|", messageId(), firstSeen().toString(), "" + deferCount());
    String id = Hashing.sha256().newHasher().putString(hop, UTF_8).putBytes(body).hash().toString();
    ServiceBusMessage clone = copy().setMessageId(id);
    clone.getApplicationProperties().put(Stamps.DEFER_COUNT, deferCount() + 1);
    clone.getApplicationProperties().put(Stamps.FIRST_SEEN, firstSeen().toString());
    queue.schedule(clone, delay);
  }

  @Override
  public void reject(String reason) {
    ServiceBusMessage copy = copy().setMessageId(messageId());
    copy.getApplicationProperties().put(Stamps.REJECT_REASON, reason);
    // If it is resubmitted, it has to be able to wait.
    copy.getApplicationProperties().remove(Stamps.WAKE_UP);
    queue.reject(copy);
  }

  /**
   * Binding a header that is absent fails the invocation, so the headers come from a peek. So do
   * the properties' exact types. The time to live is left behind: waiting never expires.
   */
  private ServiceBusMessage copy() {
    ServiceBusMessage copy = new ServiceBusMessage(body);
    copy.getApplicationProperties().putAll(properties);
    queue
        .peek(metadata.sequenceNumber())
        .ifPresent(
            original -> {
              copy.setContentType(original.getContentType());
              copy.setSubject(original.getSubject());
              copy.setCorrelationId(original.getCorrelationId());
              copy.getApplicationProperties().putAll(original.getApplicationProperties());
            });
    return copy;
  }

  private static Object sendable(JsonNode value) {
    return switch (value.getNodeType()) {
      case BOOLEAN -> value.booleanValue();
      case NUMBER -> value.isBigInteger() ? value.asText() : value.numberValue();
      case STRING -> value.asText();
      default -> value.toString();
    };
  }
}
