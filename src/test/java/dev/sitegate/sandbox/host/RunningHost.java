package dev.sitegate.sandbox.host;

import static org.awaitility.Awaitility.await;

import dev.sitegate.sandbox.durable.TaskHub;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ConditionFactory;

/** A host with its task hub and its log, for one test. */
final class RunningHost implements AutoCloseable {
  static final ConditionFactory SOON =
      await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(30));

  final TaskHub hub = TaskHub.start();
  final List<String> log = new CopyOnWriteArrayList<>();
  private final List<FunctionHost> hosts = new ArrayList<>();

  FunctionHost start(Object functions, Map<String, String> settings) {
    FunctionHost host =
        FunctionHost.start(List.of(functions), settings, hub, Duration.ofMillis(20), log::add);
    hosts.add(host);
    return host;
  }

  @Override
  public void close() {
    hosts.forEach(FunctionHost::close);
    hub.close();
  }
}
