package dev.sitegate.azure.servicebus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.models.CloudEvent;
import com.azure.core.models.CloudEventDataFormat;
import com.azure.core.util.BinaryData;
import com.azure.messaging.servicebus.ServiceBusMessage;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sitegate.Json;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Result;
import dev.sitegate.message.CustomerId;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Sends results to their queue or topic. One that cannot be sent is parked on the customer queue,
 * which is the record of all that waits, and is tried again each time that it is delivered.
 */
public final class QueueResults implements Consumer<Result> {
  private static final Logger LOG = Logger.getLogger(QueueResults.class.getName());
  private static final String PARKED = "SiteGateResult";
  private static final String TYPE = "dev.sitegate.site.";

  private record Data(
      Result.Kind outcome,
      @Nullable CustomerId customerId,
      @Nullable String siteUrl,
      @Nullable String groupId,
      @Nullable String reason,
      List<String> warnings,
      boolean closed,
      boolean locked,
      @Nullable String correlationId) {}

  private final Supplier<CustomerQueue> queue;
  private final String entity;
  private final Duration retryAfter;

  /** With {@code entity} empty, nothing is sent. */
  public QueueResults(Supplier<CustomerQueue> queue, String entity, Duration retryAfter) {
    this.queue = queue;
    this.entity = entity;
    this.retryAfter = retryAfter;
  }

  /** Throws only if the customer queue cannot be reached either. */
  @Override
  public void accept(Result result) {
    ObjectNode event = (ObjectNode) read(BinaryData.fromObject(eventOf(result)).toBytes());
    // The SDK leaves out the seconds of a time that is on the minute, which RFC 3339 forbids.
    byte[] body = event.put("time", result.time().toString()).toString().getBytes(UTF_8);
    if (!send(body)) {
      ServiceBusMessage parked =
          new ServiceBusMessage(body).setMessageId(UUID.randomUUID().toString());
      parked.getApplicationProperties().put(PARKED, 1);
      queue.get().schedule(parked, retryAfter);
    }
  }

  /** False, with nothing done, unless the message is a parked result. */
  public boolean relay(QueueDelivery delivery) {
    // Any sender can set the property, which alone must not cost a customer its message.
    if (!delivery.has(PARKED) || !read(delivery.body()).path("type").asText().startsWith(TYPE)) {
      return false;
    }
    if (!send(delivery.body())) {
      delivery.defer(retryAfter);
    }
    return true;
  }

  private static CloudEvent eventOf(Result result) {
    CustomerRecord.Findings site = result.site();
    Data data =
        new Data(
            result.outcome(),
            result.customerId(),
            site.url(),
            site.groupId(),
            site.reason(),
            site.warnings(),
            result.closed(),
            result.locked(),
            result.correlationId());
    return new CloudEvent(
            "/sitegate",
            TYPE + Json.nameOf(result.outcome()),
            BinaryData.fromString(Json.write(data)),
            CloudEventDataFormat.JSON,
            "application/json")
        .setId(result.id())
        .setSubject(Objects.toString(result.customerId(), null));
  }

  private boolean send(byte[] body) {
    if (entity.isEmpty()) {
      return true;
    }
    JsonNode event = read(body);
    try {
      queue
          .get()
          .sendTo(
              entity,
              new ServiceBusMessage(body)
                  .setContentType("application/cloudevents+json")
                  .setMessageId(event.path("id").asText())
                  .setSubject(event.path("type").asText())
                  .setCorrelationId(event.at("/data/correlationId").textValue()));
      return true;
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, "A result waits, since SITEGATE_RESULTS cannot be reached", e);
      return false;
    }
  }

  private static JsonNode read(byte[] body) {
    try {
      return Json.MAPPER.readTree(body);
    } catch (IOException notJson) {
      return Json.MAPPER.missingNode();
    }
  }
}
