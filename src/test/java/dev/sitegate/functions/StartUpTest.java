package dev.sitegate.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyBoolean;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.google.common.base.Throwables;
import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.durabletask.DurableTaskClient;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import dev.sitegate.gate.line.LineStore;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.MemoryAuditLog;
import dev.sitegate.sandbox.MemoryLineStore;
import dev.sitegate.sandbox.MemoryRegisterStore;
import dev.sitegate.sandbox.bus.LocalBus;
import dev.sitegate.template.Templates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever keeps the app from starting defers the message, and says why with a stack trace. */
class StartUpTest {
  @AutoClose
  private static final LocalBus BUS =
      LocalBus.start(
          new LocalBus.Options(
              List.of("customers", "customers-rejected"), 3, Duration.ofMinutes(1), false));

  private final List<LogRecord> logged = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "AzureWebJobsStorage,AccountKey=hunter2,AzureWebJobsStorage is malformed",
    "AzureWebJobsStorage,hunter2,AzureWebJobsStorage is malformed",
    "AzureWebJobsStorage__tableServiceUri,hunter2,AzureWebJobsStorage__",
    "SITEGATE_TEMPLATES,caf\ud800,SITEGATE_TEMPLATES",
    "SITEGATE_TABLE,SiteGateLine,AzureWebJobsStorage is missing"
  })
  void aSettingThatNoClientCanBeMadeFromIsNamedAndItsSecretIsNot(
      String name, String value, String expected) {
    long before = BUS.messageCount("customers");

    admit(Map.of(name, value), null);

    assertThat(BUS.messageCount("customers")).isEqualTo(before + 1);
    assertThat(logged.get(0).getMessage()).contains(expected);
    assertThat(Throwables.getStackTraceAsString(logged.get(0).getThrown()))
        .doesNotContain("hunter2");
  }

  @Test
  void anExceptionThatTheCoreSurvivesReachesTheInvocationsLogWithItsTrace() {
    admit(Map.of(), new MemoryLineStore());

    assertThat(logged)
        .extracting(LogRecord::getThrown)
        .anySatisfy(thrown -> assertThat(thrown).hasMessage("Durable is down"));
  }

  private void admit(Map<String, String> settings, LineStore store) {
    Map<String, String> environment = new HashMap<>(settings);
    environment.put("ServiceBusConnection", BUS.connectionString());
    environment.put("SITEGATE_GRAPH_URL", "http://127.0.0.1:1/v1.0");
    environment.put("SITEGATE_GRAPH_TOKEN", "unused");
    Logger logger = Logger.getAnonymousLogger();
    logger.setLevel(Level.ALL);
    logger.setFilter(record -> !logged.add(record));
    DurableTaskClient client = mock(DurableTaskClient.class);
    when(client.getInstanceMetadata(any(), anyBoolean()))
        .thenThrow(new IllegalStateException("Durable is down"));
    Stores stores =
        store == null ? null : new Stores(store, new MemoryRegisterStore(), new MemoryAuditLog());
    try (App app = new App(environment, stores, Templates::builtIn)) {
      new AdmitFunction(app)
          .admit(
              CustomerRequest.of("A", "N").toBody(),
              "m",
              1_000_000,
              "2030-01-01T00:00:00",
              "{}",
              mock(DurableClientContext.class, call -> client),
              mock(ExecutionContext.class, call -> logger));
    }
  }
}
