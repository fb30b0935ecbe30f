package dev.sitegate.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sitegate.Finding;
import dev.sitegate.Finding.Severity;
import dev.sitegate.Json;
import dev.sitegate.cli.Ran;
import dev.sitegate.cli.operate.ScriptedApp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OfflineDoctorTest {
  private static final String EXAMPLE = "local.settings.json.example";
  private static final ConfigFile HOST = ConfigFile.read(Path.of("host.json"));
  private static final ConfigFile SETTINGS = ConfigFile.read(Path.of(EXAMPLE));

  @TempDir Path folder;

  @Test
  void theShippedConfigurationPassesEveryRule() {
    assertThat(OfflineChecks.of(HOST, SETTINGS))
        .isNotEmpty()
        .allMatch(finding -> finding.severity() == Severity.PASSED);
  }

  @Test
  void withoutAnAppNoLiveCheckPasses() {
    assertThat(LiveChecks.withoutApp().findings())
        .hasSize(12)
        .allMatch(finding -> finding.severity() == Severity.UNCHECKED);
  }

  @Test
  void theDefaultIsTheCheckoutsOwnFile() {
    assertThat(ConfigFile.ofProject("host.json").name())
        .isEqualTo(Path.of("host.json").toAbsolutePath().toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /version | 1.0 | fault host-version
          /extensions/serviceBus/prefetchCount | 100 | fault prefetch
          /extensions/serviceBus/prefetchCount | 4 | warning prefetch
          /extensions/serviceBus/prefetchCount | many | fault prefetch
          /extensions/serviceBus/autoCompleteMessages | False | fault auto-complete
          /extensions/serviceBus/maxAutoLockRenewalDuration | 00:00:30 | fault lock-renewal
          /extensions/serviceBus/maxAutoLockRenewalDuration | 10m | fault lock-renewal
          /extensions/serviceBus/maxAutoLockRenewalDuration | | warning lock-renewal
          /extensions/serviceBus/maxAutoLockRenewalDuration | 1.00:00:00 |
          /extensions/serviceBus/maxConcurrentCalls | 2 | warning host-limits
          /extensions/durableTask/maxConcurrentOrchestratorFunctions | 2 | warning host-limits
          /extensions/durableTask/maxConcurrentActivityFunctions | 5 | warning host-limits
          /extensions/durableTask/maxConcurrentActivityFunctions | 40 |
          /extensions/durableTask/overridableExistingInstanceStates | AnyState | fault overridable
          /extensions/durableTask/overridableExistingInstanceStates | | warning overridable
          /extensions/durableTask/storageProvider/maxQueuePollingInterval | | warning polling
          /logging/applicationInsights/samplingSettings/excludedTypes | Request | fault sampling
          /logging/applicationInsights/samplingSettings/excludedTypes | Request,Trace | fault sampling
          /logging/applicationInsights | | fault sampling
          /logging/applicationInsights/samplingSettings/isEnabled | false |
          /logging/logLevel/Function | | fault log-level
          /logging/logLevel/Function.AdmitCustomer.User | Error | fault log-level
          /logging/logLevel/Function.GetStatus | Error |
          /functionTimeout | 00:15:00 | warning stuck-after
          /functionTimeout | -1 | warning stuck-after
          """)
  void oneChangeToHostJsonFiresOneRule(String pointer, String value, String expected) {
    JsonNode host = HOST.json().deepCopy();
    int last = pointer.lastIndexOf('/');
    ((ObjectNode) host.at(pointer.substring(0, last))).put(pointer.substring(last + 1), value);

    assertThat(problems(new ConfigFile("host", host), SETTINGS))
        .isEqualTo(expected == null ? List.of() : List.of(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SITEGATE_LOOKBACK | 1h | fault settings
          SITEGATE_MAX_CONCURRENT | lots | fault settings
          SITEGATE_MAX_CONCURENT | 4 | fault settings
          sitegate_policy | ladder | fault settings
          SITEGATE_QUEUE | | fault settings
          SITEGATE_DEFER_JITTER | 0s | warning jitter
          SITEGATE_STUCK_AFTER | 10m | warning stuck-after
          SITEGATE_TEMPLATES | /home/site/templates | unchecked settings
          SITEGATE_TABLE | @Microsoft.KeyVault(VaultName=v;SecretName=s) | unchecked settings
          WEBSITE_MAX_DYNAMIC_APPLICATION_SCALE_OUT | 1 | warning host-limits
          AzureFunctionsJobHost__extensions__servicebus__prefetchCount | 50 | fault prefetch
          AzureFunctionsJobHost:logging:logLevel:Function | None | fault log-level
          """)
  void oneSettingFiresOneRule(String name, String value, String expected) {
    assertThat(problems(HOST, settingsWith(name, value))).containsExactly(expected);
  }

  @Test
  void aBadSettingHidesNoOtherFinding() {
    ConfigFile settings =
        settingsWith(
            "SITEGATE_STUCK_AFTER",
            "soon",
            "SITEGATE_DEFER_JITTER",
            "0s",
            "SITEGATE_POLICY",
            "ladder");

    assertThat(problems(HOST, settings))
        .containsExactly("fault settings", "fault jitter", "unchecked stuck-after");
  }

  @Test
  void hostJsonIsReadAsTheHostReadsIt() throws IOException {
    Path file =
        write(
            """
            \uFEFF{ // From an older app.
              "Version": "2.0",
              "EXTENSIONS": {"ServiceBus": {"messageHandlerOptions": {"autoComplete": "false",},},},
            }""");

    assertThat(problems(ConfigFile.read(file), SETTINGS))
        .contains("fault auto-complete")
        .doesNotContain("fault host-version");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"IsEncrypted\": false, \"values\": {\"A\": 2, \"B\": null}, \"Host\": {}}",
        "{\"A\": \"2\", \"B\": \"\"}",
        "[{\"name\": \"A\", \"slotSetting\": false, \"value\": \"2\"}, {\"Name\": \"B\", \"Value\": null}]"
      })
  void settingsComeInThreeFormsAndAsPowerShellSavesThem(String json) throws IOException {
    Path file = Files.writeString(folder.resolve("settings.json"), json, UTF_16);

    assertThat(SettingsFile.read(ConfigFile.read(file))).isEqualTo(Map.of("A", "2", "B", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          '' | is empty
          {"Key": s3cret} | line 1
          {"IsEncrypted": true, "Values": {}} | func settings decrypt
          {"version": "2.0", "extensions": {}} | holds no app settings
          ["s3cret"] | holds no app settings
          """)
  void anUnreadableFileIsRefusedWithoutQuotingIt(String text, String cause) throws IOException {
    Ran ran = Ran.sitegate(List.of(), "doctor", "--settings", write(text).toString());

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).hasLineCount(1).contains(cause).doesNotContain("s3cret");
  }

  @Test
  void aFaultExitsWithOneAndPrintsNoSecret() throws IOException {
    String secret = "Endpoint=sb://bus/;SharedAccessKey=s3cret two";
    Path file =
        write(
            Json.write(
                Map.of(
                    "ServiceBusConnection", secret,
                    "SITEGATE_GRAPH_URL", secret,
                    "SITEGATE_GRAPH_TOKEN", "s3cret",
                    "SITEGATE_GRAPH_TOKN", "s3cret",
                    "AzureFunctionsJobHost__functionTimeout", secret)));

    try (ScriptedApp app = new ScriptedApp(route -> ScriptedApp.IDLE)) {
      Ran ran = Ran.sitegate(app.options(), "doctor", "--settings", file.toString());

      assertThat(ran.exit()).isOne();
      assertThat(ran.out()).contains("SITEGATE_GRAPH_URL is", "Fix: ").doesNotContain("s3cret");
    }
  }

  private static List<String> problems(ConfigFile host, ConfigFile settings) {
    List<Finding> problems =
        OfflineChecks.of(host, settings).stream()
            .filter(finding -> finding.severity() != Severity.PASSED)
            .toList();
    assertThat(problems).allSatisfy(finding -> assertThat(finding.fix()).isNotBlank());
    return problems.stream()
        .map(finding -> Json.nameOf(finding.severity()) + " " + finding.check())
        .toList();
  }

  private static ConfigFile settingsWith(String... namesAndValues) {
    Map<String, String> settings = new HashMap<>(SettingsFile.read(SETTINGS));
    for (int i = 0; i < namesAndValues.length; i += 2) {
      settings.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return new ConfigFile("settings", Json.MAPPER.valueToTree(settings));
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("file.json"), text);
  }
}
