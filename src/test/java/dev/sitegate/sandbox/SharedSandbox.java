package dev.sitegate.sandbox;

import com.microsoft.durabletask.OrchestrationRuntimeStatus;
import dev.sitegate.message.CustomerId;
import dev.sitegate.sandbox.tenant.SiteReport;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One sandbox with the default settings, lent in turn to each test of any class that has the field
 * {@code @RegisterExtension final SharedSandbox shared = new SharedSandbox()}.
 *
 * <p>A test sees only its own events and sites, and takes its IDs from {@link #newCustomer}. It
 * must undo a pause, a cap or a lasting mishap. For other settings, start a {@link RunningSandbox}.
 */
public final class SharedSandbox implements BeforeEachCallback, AfterEachCallback {
  private static final Set<OrchestrationRuntimeStatus> AT_WORK =
      Set.of(OrchestrationRuntimeStatus.PENDING, OrchestrationRuntimeStatus.RUNNING);

  private ExtensionContext.Store store;
  private RunningSandbox running;
  private int earlierSites;

  public RunningSandbox running() {
    return running;
  }

  /** An ID that this sandbox has not seen. */
  public String newCustomer() {
    return "C-" + UUID.randomUUID();
  }

  /** The sites that this test has made, oldest first. */
  public List<SiteReport> sites() {
    return running.sandbox.tenant().report().sites().stream().skip(earlierSites).toList();
  }

  public void awaitStatus(String customer, OrchestrationRuntimeStatus status) {
    String instanceId = new CustomerId(customer).instanceId();
    running.awaitValue(
        running.sandbox.hub()::instances,
        all -> all.stream().anyMatch(it -> it.id().equals(instanceId) && it.status() == status));
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    // JUnit closes what the root's store holds, after the last test.
    store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    running =
        store.getOrComputeIfAbsent(
            SharedSandbox.class, key -> new RunningSandbox(Map.of()), RunningSandbox.class);
    running.lines.clear();
    earlierSites = running.sandbox.tenant().report().sites().size();
  }

  /** Whatever a test leaves half done goes with its sandbox, so that it fails no other test. */
  @Override
  public void afterEach(ExtensionContext context) {
    Sandbox sandbox = running.sandbox;
    if (context.getExecutionException().isPresent()
        || sandbox.bus().messageCount(Sandbox.QUEUE) > 0
        || sandbox.hub().instances().stream().anyMatch(it -> AT_WORK.contains(it.status()))) {
      store.remove(SharedSandbox.class, RunningSandbox.class).close();
    }
  }
}
