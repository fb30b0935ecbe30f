package dev.sitegate.azure.durable;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.microsoft.durabletask.DurableTaskClient;
import com.microsoft.durabletask.OrchestrationMetadata;
import com.microsoft.durabletask.OrchestrationRuntimeStatus;
import com.microsoft.durabletask.OrchestrationStatusQuery;
import com.microsoft.durabletask.OrchestrationStatusQueryResult;
import com.microsoft.durabletask.PurgeInstanceCriteria;
import dev.sitegate.Json;
import dev.sitegate.diagnostics.Observation;
import dev.sitegate.gate.BuildInput;
import dev.sitegate.gate.Builds;
import dev.sitegate.gate.Outcome;
import dev.sitegate.gate.Progress;
import dev.sitegate.gate.Run;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.RequestParser;
import io.grpc.Context;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Builds as Durable instances. It holds one invocation's connection, so close it. */
public final class DurableBuilds implements Builds, AutoCloseable {
  private static final int PAGE_SIZE = 100;

  /**
   * A reply may not pass gRPC's 4 MB. An instance brings its request, and is allowed as much again
   * for its status and its failure.
   */
  private static final int PAGE_SIZE_WITH_INPUTS = (4 << 20) / (2 * RequestParser.MAX_BYTES);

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
    OrchestrationStatusQuery active =
        new OrchestrationStatusQuery()
            .setRuntimeStatusList(
                List.of(OrchestrationRuntimeStatus.RUNNING, OrchestrationRuntimeStatus.PENDING))
            .setCreatedTimeFrom(clock.instant().minus(lookback))
            .setFetchInputsAndOutputs(false);
    return query(active, limit).stream()
        .map(OrchestrationMetadata::getInstanceId)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  @Override
  public List<Run> failed(int limit) {
    OrchestrationStatusQuery failed =
        new OrchestrationStatusQuery()
            .setRuntimeStatusList(
                List.of(OrchestrationRuntimeStatus.FAILED, OrchestrationRuntimeStatus.TERMINATED))
            .setFetchInputsAndOutputs(true);
    return query(failed, limit).stream().map(DurableBuilds::toRun).toList();
  }

  @Override
  public boolean start(BuildInput input) {
    try {
      call(
          () ->
              client.scheduleNewOrchestrationInstance(
                  Orchestration.NAME, Payloads.of(input), input.customerId().instanceId()));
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

  /** What a trial sees of paging, by the names of its checks. */
  public Map<String, Observation> tryPaging(Run run) {
    return PagingTrial.observe(run, query -> call(() -> client.queryInstances(query)));
  }

  @Override
  public void close() {
    client.close();
  }

  /** Up to {@code limit} instances of builds that match. */
  private List<OrchestrationMetadata> query(OrchestrationStatusQuery query, int limit) {
    query
        .setInstanceIdPrefix(CustomerId.INSTANCE_PREFIX)
        .setMaxInstanceCount(query.isFetchInputsAndOutputs() ? PAGE_SIZE_WITH_INPUTS : PAGE_SIZE);
    List<OrchestrationMetadata> found = new ArrayList<>();
    do {
      OrchestrationStatusQueryResult page = call(() -> client.queryInstances(query));
      Iterables.addAll(found, Iterables.limit(page.getOrchestrationState(), limit - found.size()));
      // Only the token tells the last page: an earlier one may be empty too.
      query.setContinuationToken(page.getContinuationToken());
    } while (found.size() < limit && !Strings.isNullOrEmpty(query.getContinuationToken()));
    return found;
  }

  /** The custom status tells how a run ended, but only the runtime status tells that it has. */
  private static Run toRun(OrchestrationMetadata instance) {
    JsonNode status = instance.readCustomStatusAs(JsonNode.class);
    Progress told =
        status == null || status.isNull() ? Progress.NONE : Payloads.read(status, Progress.class);
    Progress progress =
        switch (instance.getRuntimeStatus()) {
          case RUNNING, PENDING, SUSPENDED, CONTINUED_AS_NEW ->
              told.outcome() == null ? told : told.ended(null);
          case COMPLETED -> told.ended(requireNonNullElse(told.outcome(), Outcome.COMPLETED));
          case FAILED ->
              told.outcome() == Outcome.FAILED
                  ? told
                  : told.failed("the orchestration failed: see its history");
          case TERMINATED, CANCELED -> told.failed("the build was terminated");
        };
    return new Run(
        Json.read(instance.getSerializedInput(), BuildInput.class),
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
