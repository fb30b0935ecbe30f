package dev.sitegate.sandbox.host;

import static dev.sitegate.sandbox.host.RunningHost.SOON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.DurableTaskClient;
import com.microsoft.durabletask.DurableTaskGrpcClientBuilder;
import com.microsoft.durabletask.OrchestrationMetadata;
import com.microsoft.durabletask.OrchestrationRuntimeStatus;
import com.microsoft.durabletask.TaskFailedException;
import com.microsoft.durabletask.TaskOrchestrationContext;
import com.microsoft.durabletask.azurefunctions.DurableActivityTrigger;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import com.microsoft.durabletask.azurefunctions.DurableClientInput;
import com.microsoft.durabletask.azurefunctions.DurableOrchestrationTrigger;
import dev.sitegate.Json;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.logging.Level;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DurableListenerTest {
  public record Flat(String name, int count) {}

  public static class Functions {
    @FunctionName("Call")
    public Object call(@DurableOrchestrationTrigger(name = "o") TaskOrchestrationContext context) {
      try {
        return context
            .callActivity(context.getInput(String.class), new Flat("é", 3), Object.class)
            .await();
      } catch (TaskFailedException e) {
        return e.getErrorDetails().getErrorType() + ": " + e.getErrorDetails().getErrorMessage();
      }
    }

    @FunctionName("Throw")
    public void fail(@DurableOrchestrationTrigger(name = "o") TaskOrchestrationContext context) {
      context.setCustomStatus("step 2");
      throw new IllegalStateException("no\nowner");
    }

    @FunctionName("Swallow")
    public String swallow(
        @DurableOrchestrationTrigger(name = "o") TaskOrchestrationContext context) {
      try {
        return context.callActivity("Echo", "right", String.class).await();
      } catch (RuntimeException e) {
        return "wrong";
      }
    }

    @FunctionName("Echo")
    public String echo(
        @DurableActivityTrigger(name = "in") String input, ExecutionContext context) {
      context.getLogger().log(Level.INFO, context.getFunctionName() + " {0}", "never shown");
      return input;
    }

    @FunctionName("Flat")
    public Flat flat(@DurableActivityTrigger(name = "in") String input) {
      return Json.read(input, Flat.class);
    }

    @FunctionName("Time")
    public Instant time(@DurableActivityTrigger(name = "in") String input) {
      return Instant.EPOCH;
    }

    @FunctionName("Wrap")
    public void wrap(@DurableActivityTrigger(name = "in") String input) {
      throw new IllegalStateException("outer", new IOException("root"));
    }

    @FunctionName("Ask")
    public boolean ask(
        @DurableActivityTrigger(name = "in") String input,
        @DurableClientInput(name = "d") DurableClientContext durable) {
      try (DurableTaskClient client = durable.getClient()) {
        return client.getInstanceMetadata("a", false).isInstanceFound();
      }
    }
  }

  public static class TakesARecord {
    @FunctionName("Step")
    public void step(@DurableActivityTrigger(name = "in") Flat input) {}
  }

  @AutoClose private final RunningHost app = new RunningHost();

  @Test
  void jsonTextFromAnActivityArrivesAsAStringAndNotAsAnObject() {
    assertThat(run("Call", "Echo").readOutputAs(Object.class))
        .isEqualTo("{\"name\":\"é\",\"count\":3}");
  }

  @Test
  void aFlatValueArrivesAsAnObject() {
    assertThat(run("Call", "Flat").readOutputAs(Object.class))
        .isEqualTo(Map.of("name", "é", "count", 3));
  }

  @Test
  void aJavaTimeResultFailsTheActivity() {
    assertThat(run("Call", "Time").readOutputAs(String.class)).contains("java.time.Instant");
  }

  @Test
  void theLogIsPlainTextAndAnAwaitIsNoFailure() {
    run("Call", "Echo");

    assertThat(app.log).containsExactly("Echo {0}");
  }

  @Test
  void aFailedActivityReportsOnlyItsRootCause() {
    assertThat(run("Call", "Wrap").readOutputAs(String.class)).isEqualTo("IOException: root");
  }

  @Test
  void anUnknownActivityFailsItsCall() {
    assertThat(run("Call", "Missing").readOutputAs(String.class)).contains("No function Missing");
  }

  @Test
  void anActivityCanHaveADurableClient() {
    assertThat(run("Call", "Ask").readOutputAs(Boolean.class)).isTrue();
  }

  @Test
  void anUncaughtFailureLosesItsMessageAndKeepsTheCustomStatus() {
    OrchestrationMetadata failed = run("Throw", "");

    assertThat(failed.getRuntimeStatus()).isEqualTo(OrchestrationRuntimeStatus.FAILED);
    assertThat(failed.getFailureDetails().getErrorMessage())
        .isEqualTo("Unexpected failure in the task execution");
    assertThat(failed.readCustomStatusAs(String.class)).isEqualTo("step 2");
    assertThat(app.log)
        .containsExactly("Function Throw failed: java.lang.IllegalStateException: no owner");
  }

  @Test
  void aBroadCatchCompletesWithTheWrongResult() {
    assertThat(run("Swallow", "").readOutputAs(String.class)).isEqualTo("wrong");
  }

  @Test
  void aRecordParameterIsRefused() {
    assertThatThrownBy(() -> app.start(new TakesARecord(), Map.of()))
        .hasMessageContaining("Cannot bind the Flat parameter of step");
  }

  private OrchestrationMetadata run(String name, String input) {
    app.start(new Functions(), Map.of());
    int port = URI.create(app.hub.rpcBaseUrl()).getPort();
    try (DurableTaskClient client = new DurableTaskGrpcClientBuilder().port(port).build()) {
      client.scheduleNewOrchestrationInstance(name, input, "a");
      return SOON.until(
          () -> client.getInstanceMetadata("a", true), OrchestrationMetadata::isCompleted);
    }
  }
}
