package dev.sitegate.azure.servicebus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.messaging.servicebus.ServiceBusMessage;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;
import dev.sitegate.customer.Result;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Sends results to their queue or topic. One that cannot be sent is parked on the customer queue,
 * which is the record of all that waits, and is tried again each time that it is delivered.
 */
public final class QueueResults implements Consumer<Result> {
  private static final Logger LOG = Logger.getLogger(QueueResults.class.getName());
  private static final String PARKED = "SiteGateResult";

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
    byte[] body = result.toJson().getBytes(UTF_8);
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
    if (!delivery.has(PARKED)
        || !read(delivery.body()).path("type").asText().startsWith(Result.TYPE)) {
      return false;
    }
    if (!send(delivery.body())) {
      delivery.defer(retryAfter);
    }
    return true;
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
