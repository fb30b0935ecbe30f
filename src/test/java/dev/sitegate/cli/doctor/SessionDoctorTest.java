package dev.sitegate.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.Finding.Severity;
import dev.sitegate.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionDoctorTest {
  @ParameterizedTest
  @CsvSource({
    "prefetchCount, 0,",
    "maxConcurrentCallsPerSession, 4, fault sessions",
    "maxConcurrentSessions, 1, warning sessions",
    "maxConcurrentSessions, 2000, warning sessions",
    "sessionIdleTimeout, 00:00:30, warning sessions",
    "sessionIdleTimeout, 00:01:00, fault sessions",
    "sessionIdleTimeout, 1, fault sessions"
  })
  void oneChangeToTheProfileFiresOneRule(String key, String value, String expected) {
    assertThat(
            problems(
                Map.of(
                    "SITEGATE_SESSION_QUEUE",
                    "q",
                    "AzureFunctionsJobHost__extensions__serviceBus__" + key,
                    value)))
        .isEqualTo(expected == null ? List.of() : List.of(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "q, '', none, true",
    "'', q, none, true",
    "q, q, AzureWebJobs.AdmitCustomer.Disabled, true",
    "q, q, AzureWebJobs_AdmitSession_Disabled, true",
    "q, q, none, false",
    "'', '', none, false",
    "'', q, AzureWebJobs.AdmitSession.Disabled, false"
  })
  void exactlyOneTriggerMustRun(String plain, String sessions, String disabled, boolean sound) {
    assertThat(
            problems(
                Map.of(
                    "SITEGATE_QUEUE", plain, "SITEGATE_SESSION_QUEUE", sessions, disabled, "true")))
        .isEqualTo(sound ? List.of() : List.of("fault settings"));
  }

  private static List<String> problems(Map<String, String> chosen) {
    Map<String, String> settings = new HashMap<>(chosen);
    settings.put("ServiceBusConnection", "unread");
    return OfflineChecks.of(
            ConfigFile.read(Path.of("host.json")),
            new ConfigFile("settings", Json.MAPPER.valueToTree(settings)))
        .stream()
        .filter(finding -> finding.severity() != Severity.PASSED)
        .map(finding -> Json.nameOf(finding.severity()) + " " + finding.check())
        .toList();
  }
}
