package dev.sitegate.azure.servicebus;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.messaging.servicebus.ServiceBusClientBuilder;
import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.azure.messaging.servicebus.ServiceBusReceiverClient;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.sitegate.Json;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Result;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.bus.LocalBus;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class QueueResultsTest {
  @AutoClose
  private static final LocalBus BUS =
      LocalBus.start(
          new LocalBus.Options(
              List.of("q", "q-rejected", "results"), 5, Duration.ofMinutes(1), false));

  @AutoClose
  private final CustomerQueue queue = new CustomerQueue(namespace(), "q", InstantSource.system());

  @Test
  void aResultOutlastsAnOutageOfItsEntityOnTheCustomerQueue() {
    QueueResults down = new QueueResults(() -> queue, "missing", Duration.ZERO);
    CustomerRecord.Findings site =
        new CustomerRecord.Findings("g", "https://x.example/sites/a", null, List.of("a warning"));

    down.accept(
        new Result(
            "r-1",
            Result.Kind.COMPLETED,
            Instant.EPOCH,
            new CustomerId("A"),
            "crm-7",
            site,
            false,
            true));
    assertThat(down.relay(delivery(take("q")))).isTrue();
    assertThat(new QueueResults(() -> queue, "results", Duration.ZERO).relay(delivery(take("q"))))
        .isTrue();

    ServiceBusReceivedMessage result = take("results");
    assertThat(List.of(result.getMessageId(), result.getCorrelationId(), result.getContentType()))
        .containsExactly("r-1", "crm-7", "application/cloudevents+json");
    assertThat(Json.read(result.getBody().toString(), JsonNode.class))
        .isEqualTo(
            Json.read(
                "{'specversion':'1.0','id':'r-1','source':'/sitegate','type':'dev.sitegate.site.completed','subject':'A','time':'1970-01-01T00:00:00Z','datacontenttype':'application/json','data':{'outcome':'completed','customerId':'A','siteUrl':'https://x.example/sites/a','groupId':'g','warnings':['a warning'],'closed':false,'locked':true,'correlationId':'crm-7'}}"
                    .replace('\'', '"'),
                JsonNode.class));
    assertThat(BUS.messageCount("q")).isZero();
  }

  @Test
  void aCustomerThatPosesAsAParkedResultIsLeftToAdmission() {
    QueueDelivery poser =
        new QueueDelivery(
            queue,
            CustomerRequest.of("A", "N").toBody(),
            new QueueDelivery.Metadata("m", 1, "2030-01-01T00:00:00", "{\"SiteGateResult\":1}"));

    assertThat(new QueueResults(() -> queue, "results", Duration.ZERO).relay(poser)).isFalse();
  }

  private QueueDelivery delivery(ServiceBusReceivedMessage message) {
    return new QueueDelivery(
        queue,
        message.getBody().toBytes(),
        new QueueDelivery.Metadata(
            message.getMessageId(),
            message.getSequenceNumber(),
            "2030-01-01T00:00:00",
            Json.write(message.getApplicationProperties())));
  }

  private static ServiceBusReceivedMessage take(String name) {
    try (ServiceBusReceiverClient receiver = namespace().receiver().queueName(name).buildClient()) {
      ServiceBusReceivedMessage message = Iterables.getOnlyElement(receiver.receiveMessages(1));
      receiver.complete(message);
      return message;
    }
  }

  private static ServiceBusClientBuilder namespace() {
    return new ServiceBusClientBuilder().connectionString(BUS.connectionString());
  }
}
