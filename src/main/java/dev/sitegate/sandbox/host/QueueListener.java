package dev.sitegate.sandbox.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusProcessorClient;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.azure.messaging.servicebus.ServiceBusReceivedMessageContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.azure.functions.annotation.ServiceBusQueueTrigger;
import java.lang.reflect.InvocationTargetException;
import java.util.function.Consumer;

/** Feeds a function from a queue. Returning completes the message, and throwing abandons it. */
final class QueueListener implements Listener {
  private final HostedFunction function;
  private final boolean binary;
  private final ServiceBusProcessorClient processor;

  QueueListener(
      HostedFunction function,
      ServiceBusQueueTrigger trigger,
      AppSettings settings,
      Consumer<String> log) {
    this.function = function;
    this.binary = trigger.dataType().equals("binary");
    String queue = settings.expand(trigger.queueName());
    JsonNode options = settings.extension("serviceBus");
    processor =
        new ServiceBusClientBuilder()
            .connectionString(settings.require(trigger.connection()))
            .processor()
            .queueName(queue)
            .prefetchCount(options.path("prefetchCount").asInt(0))
            .maxConcurrentCalls(options.path("maxConcurrentCalls").asInt(16))
            .maxAutoLockRenewDuration(
                Schedule.timeSpan(options.path("maxAutoLockRenewalDuration").asText("00:05:00")))
            .disableAutoComplete()
            .processMessage(this::deliver)
            .processError(
                error -> log.accept("Queue " + queue + " failed: " + error.getException()))
            .buildProcessorClient();
  }

  @Override
  public void start() {
    processor.start();
  }

  @Override
  public void close() {
    processor.close();
  }

  private void deliver(ServiceBusReceivedMessageContext delivery) {
    ServiceBusReceivedMessage message = delivery.getMessage();
    byte[] body = message.getBody().toBytes();
    try {
      if (binary) {
        function.invoke(body, MessageMetadata.of(message));
      } else {
        String text = new String(body, UTF_8);
        function.invoke(text, MessageMetadata.overwrittenBy(text, message));
      }
    } catch (InvocationTargetException e) {
      delivery.abandon();
      return;
    }
    delivery.complete();
  }
}
