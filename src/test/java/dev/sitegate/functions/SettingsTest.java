package dev.sitegate.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.sitegate.gate.Deferral;
import dev.sitegate.gate.Policy;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {

  @Test
  void sharePointsGatewayAndFixedTokenStayOnThisMachine() {
    assertThatThrownBy(() -> read("SITEGATE_SHAREPOINT_GATEWAY", "http://gateway.example"))
        .hasMessageContainingAll("SITEGATE_SHAREPOINT_GATEWAY", "loopback");
    assertThatThrownBy(() -> read("SITEGATE_SHAREPOINT_TOKEN", "hunter2"))
        .hasMessageContaining("SITEGATE_SHAREPOINT_TOKEN")
        .hasMessageNotContaining("hunter2");
  }

  private static Settings read(String... namesAndValues) {
    Map<String, String> environment =
        new HashMap<>(Map.of("ServiceBusConnection", "Endpoint=sb://127.0.0.1"));
    Lists.partition(List.of(namesAndValues), 2)
        .forEach(pair -> environment.put(pair.get(0), pair.get(1)));
    return Settings.read(environment);
  }

  @Test
  void aConnectionIsAllThatMustBeSet() {
    Settings settings = read();
    assertThat(settings.rules().cap()).isEqualTo(2);
    assertThat(settings.rules().deferral())
        .isEqualTo(new Deferral(settings.policy().rungs(), Duration.ofSeconds(30)));
    assertThat(settings.lookback()).hasDays(7);
  }

  @Test
  void valuesAreReadAsPeopleTypeThem() {
    Settings settings =
        read(
            "SITEGATE_POLICY",
            " Ladder ",
            "SITEGATE_DEFER_DELAYS",
            "30S, 1.5m,",
            "SITEGATE_MAX_CONCURRENT",
            "",
            "SITEGATE_DEFAULT_OWNERS",
            "a@x.example; b@x.example");
    assertThat(settings.policy()).isEqualTo(Policy.LADDER);
    assertThat(settings.rules().deferral().rungs())
        .containsExactly(Duration.ofSeconds(30), Duration.ofSeconds(90));
    assertThat(settings.defaultOwners()).containsExactly("a@x.example", "b@x.example");
  }

  @Test
  void oneErrorNamesEveryBadSetting() {
    assertThatThrownBy(
            () ->
                read(
                    "ServiceBusConnection",
                    "",
                    "SITEGATE_MAX_CONCURRENT",
                    "0",
                    "SITEGATE_POLICY",
                    "fifo",
                    "SITEGATE_DEFER_DELAYS",
                    "1m,5",
                    "SITEGATE_LOOKBACK",
                    "1h"))
        .hasMessageContainingAll(
            "ServiceBusConnection",
            "SITEGATE_MAX_CONCURRENT",
            "SITEGATE_POLICY",
            "SITEGATE_DEFER_DELAYS",
            "SITEGATE_LOOKBACK");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://graph.microsoft.com/v1.0",
        "https://127.0.0.1.example/v1.0",
        "http://127.0.0.1@graph.example/"
      })
  void aStaticTokenIsRefusedOffLoopbackAndNeverEchoed(String url) {
    assertThatThrownBy(() -> read("SITEGATE_GRAPH_URL", url, "SITEGATE_GRAPH_TOKEN", "hunter2"))
        .hasMessageContaining("SITEGATE_GRAPH_TOKEN")
        .hasMessageNotContaining("hunter2");
  }
}
