package dev.sitegate.azure.durable;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.microsoft.durabletask.DurableTaskClient;
import com.microsoft.durabletask.OrchestrationMetadata;
import com.microsoft.durabletask.OrchestrationRuntimeStatus;
import com.microsoft.durabletask.OrchestrationStatusQuery;
import com.microsoft.durabletask.OrchestrationStatusQueryResult;
import com.microsoft.durabletask.PurgeInstanceCriteria;
import dev.sitegate.Json;
import dev.sitegate.admission.Builds;
import dev.sitegate.admission.Progress;
import dev.sitegate.admission.Run;
import dev.sitegate.admission.Ticket;
import dev.sitegate.customer.CustomerId;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Builds as Durable instances. It holds one invocation's connection, so close it. */
public final class DurableBuilds implements Builds, AutoCloseable {
  private static final int PAGE_SIZE = 100;
  private static final long CALL_TIMEOUT_SECONDS = 20;
  private static final ScheduledExecutorService TIMEOUTS =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("durable-timeouts").setDaemon(true).build());

  private final DurableTaskClient client;
  private final Duration lookback;
  private final InstantSource clock;

  public DurableBuilds(DurableTaskClient client, Duration lookback, InstantSource clock) {
    this.client = client;
    this.lookback = lookback;
    this.clock = clock;
  }

  @Override
  public Optional<Run> find(String instanceId) {
    OrchestrationMetadata instance = call(() -> client.getInstanceMetadata(instanceId, true));
    // A missing instance comes back as metadata that says RUNNING.
    return instance.isInstanceFound() ? Optional.of(toRun(instance)) : Optional.empty();
  }

  @Override
  public Set<String> active(int limit) {
    OrchestrationStatusQuery query =
        new OrchestrationStatusQuery()
            .setInstanceIdPrefix(CustomerId.INSTANCE_PREFIX)
            .setRuntimeStatusList(
                List.of(OrchestrationRuntimeStatus.RUNNING, OrchestrationRuntimeStatus.PENDING))
            .setCreatedTimeFrom(clock.instant().minus(lookback))
            .setFetchInputsAndOutputs(false)
            .setMaxInstanceCount(PAGE_SIZE);
    Set<String> active = new LinkedHashSet<>();
    do {
      OrchestrationStatusQueryResult page = call(() -> client.queryInstances(query));
      page.getOrchestrationState().stream()
          .limit(limit - active.size())
          .forEach(instance -> active.add(instance.getInstanceId()));
      // Only the token tells the last page: an earlier one may be empty too.
      query.setContinuationToken(page.getContinuationToken());
    } while (active.size() < limit && !Strings.isNullOrEmpty(query.getContinuationToken()));
    return active;
  }

  @Override
  public boolean start(Ticket ticket) {
    try {
      call(
          () ->
              client.scheduleNewOrchestrationInstance(
                  Orchestration.NAME, Payloads.of(ticket), ticket.customerId().instanceId()));
      return true;
    } catch (StatusRuntimeException e) {
      // Older hosts say UNKNOWN for an active ID. That is deferred, and dedupe drops the clone.
      if (e.getStatus().getCode() == Status.Code.ALREADY_EXISTS) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public void terminate(CustomerId id, String reason) {
    try {
      call(
          () -> {
            client.terminate(id.instanceId(), reason);
            return id;
          });
    } catch (StatusRuntimeException e) {
      // These two say that it has ended meanwhile.
      if (!Set.of(Status.Code.FAILED_PRECONDITION, Status.Code.NOT_FOUND)
          .contains(e.getStatus().getCode())) {
        throw e;
      }
    }
  }

  @Override
  public void purge(CustomerId id) {
    call(() -> client.purgeInstance(id.instanceId()));
  }

  /**
   * The host picks the instances. Picking them here could purge one that has just been restarted.
   */
  @Override
  public void purgeCompleted(Instant before) {
    try {
      client.purgeInstances(
          new PurgeInstanceCriteria()
              .setCreatedTimeFrom(Instant.EPOCH)
              .setCreatedTimeTo(before)
              .setRuntimeStatusList(List.of(OrchestrationRuntimeStatus.COMPLETED))
              .setTimeout(Duration.ofSeconds(CALL_TIMEOUT_SECONDS)));
    } catch (TimeoutException e) {
      // The next purge goes on with what is left.
    }
  }

  @Override
  public void close() {
    client.close();
  }

  private static Run toRun(OrchestrationMetadata instance) {
    JsonNode status = instance.readCustomStatusAs(JsonNode.class);
    Progress progress =
        status == null || status.isNull() ? Progress.NONE : Payloads.read(status, Progress.class);
    Run.State state =
        switch (instance.getRuntimeStatus()) {
          case RUNNING, PENDING, SUSPENDED, CONTINUED_AS_NEW -> Run.State.ACTIVE;
          case COMPLETED -> progress.yielded() ? Run.State.YIELDED : Run.State.COMPLETED;
          case FAILED, TERMINATED, CANCELED -> Run.State.FAILED;
        };

    return new Run(
        Json.read(instance.getSerializedInput(), Ticket.class),
        state,
        instance.getCreatedAt(),
        instance.getLastUpdatedAt(),
        progress);
  }

  /** The client sets no deadline of its own, but its calls obey the one in the gRPC context. */
  private static <T> T call(Supplier<T> call) {
    try (Context.CancellableContext limited =
        Context.current().withDeadlineAfter(CALL_TIMEOUT_SECONDS, TimeUnit.SECONDS, TIMEOUTS)) {
      Context previous = limited.attach();
      try {
        return call.get();
      } finally {
        limited.detach(previous);
      }
    }
  }
}
