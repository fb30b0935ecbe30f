package dev.sitegate.cli.demo;

import static java.util.Objects.requireNonNull;

import com.azure.messaging.servicebus.ServiceBusReceivedMessage;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import dev.sitegate.Event;
import dev.sitegate.Json;
import dev.sitegate.azure.servicebus.Stamps;
import dev.sitegate.gate.BuildInput;
import dev.sitegate.gate.Outcome;
import dev.sitegate.gate.Progress;
import dev.sitegate.gate.Run;
import dev.sitegate.message.CustomerId;
import dev.sitegate.sandbox.Sandbox;
import dev.sitegate.sandbox.durable.TaskHub;
import dev.sitegate.sandbox.tenant.TenantReport;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a demo left behind in the instances, the rejected queue and the tenant.
 *
 * @param peakBuildsAtWork the most builds at once in the tenant's request log
 * @param retried the customers whose build was evicted, and whom the demo then retried
 * @param results the CloudEvents that the publisher was sent
 */
public record DemoReport(
    List<Customer> customers,
    List<Rejection> rejected,
    TenantReport tenant,
    int peakBuildsAtWork,
    long deadLettered,
    List<CustomerId> retried,
    List<JsonNode> results) {
  static final String COMPLETED = "completed";

  /** {@code outcome} is completed, failed or, if the demo gave up on it, unfinished. */
  @JsonInclude(JsonInclude.Include.ALWAYS)
  public record Customer(
      CustomerId customerId,
      String instanceId,
      String outcome,
      @Nullable String siteUrl,
      @Nullable Instant firstSeen,
      @Nullable Instant started,
      @Nullable Instant finished,
      int deferrals,
      @Nullable String reason) {}

  public record Rejection(String body, String reason) {}

  public boolean allDone() {
    return rejected.isEmpty()
        && deadLettered == 0
        && customers.stream().allMatch(customer -> customer.outcome().equals(COMPLETED));
  }

  static DemoReport read(Sandbox sandbox, EventCounts tally, List<CustomerId> retried) {
    Map<String, TaskHub.Instance> instances =
        sandbox.hub().instances().stream()
            .collect(Collectors.toMap(TaskHub.Instance::id, instance -> instance));
    return new DemoReport(
        tally.accepted().stream()
            .map(id -> customer(id, instances.get(id.instanceId()), tally))
            .toList(),
        sandbox.peek(Sandbox.REJECTED_QUEUE).stream().map(DemoReport::rejection).toList(),
        sandbox.tenant().report(),
        sandbox.tenant().peakBuildsAtWork(),
        sandbox.bus().deadLetterCount(Sandbox.QUEUE),
        retried,
        sandbox.results());
  }

  private static Customer customer(
      CustomerId id, TaskHub.@Nullable Instance instance, EventCounts tally) {
    if (instance == null) {
      return new Customer(
          id, id.instanceId(), "unfinished", null, null, null, null, 0, "it never started");
    }
    BuildInput ticket = Json.read(requireNonNull(instance.input()), BuildInput.class);
    Progress progress =
        Strings.isNullOrEmpty(instance.customStatus())
            ? Progress.NONE
            : Json.read(instance.customStatus(), Progress.class);
    if (tally.outcome(id).orElse(null) instanceof Event.Failed failed
        && failed.reason().equals(Run.EVICTED)) {
      // An instance that will not terminate shows nothing of its eviction.
      Instant evicted =
          instance.createdAt().plusMillis(Math.round(failed.durationSeconds() * 1000));
      return new Customer(
          id,
          instance.id(),
          "failed",
          progress.siteUrl(),
          ticket.firstSeen(),
          instance.createdAt(),
          evicted,
          ticket.deferCount(),
          failed.reason());
    }
    String outcome =
        switch (instance.status()) {
          case COMPLETED -> progress.outcome() == Outcome.COMPLETED ? COMPLETED : "unfinished";
          case FAILED, TERMINATED -> "failed";
          default -> "unfinished";
        };
    return new Customer(
        id,
        instance.id(),
        outcome,
        progress.siteUrl(),
        ticket.firstSeen(),
        instance.createdAt(),
        instance.updatedAt(),
        ticket.deferCount(),
        progress.reason());
  }

  private static Rejection rejection(ServiceBusReceivedMessage message) {
    return new Rejection(
        message.getBody().toString(),
        String.valueOf(message.getApplicationProperties().get(Stamps.REJECT_REASON)));
  }
}
