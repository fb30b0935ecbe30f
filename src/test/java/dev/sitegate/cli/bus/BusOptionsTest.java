package dev.sitegate.cli.bus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.cli.UsageException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class BusOptionsTest {
  private static final String KEY = ";SharedAccessKeyName=n;SharedAccessKey=s3cret";
  private static final Map<String, String> ENVIRONMENT =
      Map.of("ServiceBusConnection", "Endpoint=sb://127.0.0.1" + KEY, "SITEGATE_QUEUE", "sites");

  @Test
  void anOptionWinsOverTheEnvironment() {
    assertThat(options(Map.of()).queue()).isEqualTo("customers");
    assertThat(options(ENVIRONMENT).queue()).isEqualTo("sites");
    assertThat(options(ENVIRONMENT, "--queue", "other").queue()).isEqualTo("other");
    assertThat(host(options(ENVIRONMENT))).isEqualTo("127.0.0.1");
    assertThat(host(options(ENVIRONMENT, "--connection-string", "Endpoint=sb://localhost" + KEY)))
        .isEqualTo("localhost");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ns", "ns.servicebus.windows.net", "https://ns.servicebus.windows.net:443/"})
  void aNamespaceIsANameAHostOrAUrl(String namespace) {
    assertThat(Bus.withSignIn(namespace).address()).hasToString("ns.servicebus.windows.net:5671");
  }

  @Test
  void exactlyOneBusMustBeNamed() {
    assertThatThrownBy(options(Map.of())::bus).hasMessageContaining("no Service Bus");
    assertThatThrownBy(options(Map.of(), "--namespace=a", "--connection-string=b")::bus)
        .hasMessageContaining("not both");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--connection-string", "--namespace", "--queue"})
  void aBadValueIsNeverQuoted(String option) {
    BusOptions options = options(ENVIRONMENT, option, "Endpoint" + KEY);
    assertThatThrownBy(
            () -> {
              options.queue();
              options.bus();
            })
        .isInstanceOf(UsageException.class)
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }

  private static BusOptions options(Map<String, String> environment, String... arguments) {
    return CommandLine.populateCommand(new BusOptions(environment), arguments);
  }

  private static String host(BusOptions options) {
    return options.bus().address().getHost();
  }
}
