package dev.sitegate.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.cli.UsageException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Making a client connects to nothing, so these addresses are only read. */
class AppOptionsTest {
  @ParameterizedTest
  @CsvSource({
    "app.example, https://app.example/api/",
    "' HTTPS://App.example/ ', https://app.example/api/",
    "app.example/api, https://app.example/api/",
    "https://app.example/api/status?code=s3cret==#top, https://app.example/api/",
    "https://api.example/gate/api/, https://api.example/gate/api/",
    "localhost:7071, http://localhost:7071/api/",
    "http://127.0.0.1:7071/, http://127.0.0.1:7071/api/",
    "[::1]:7071, http://[::1]:7071/api/"
  })
  void aUrlIsReadAsPeopleTypeIt(String typed, String api) {
    assertThat(client(Map.of("SITEGATE_URL", typed, "SITEGATE_KEY", "k")).api()).hasToString(api);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://app.example?code=s3cret",
        "http://127.0.0.1.app.example",
        "https://me:s3cret@app.example",
        "ftp://app.example/s3cret",
        "s3cret=="
      })
  void aUrlThatWouldExposeTheKeyIsRefusedAndNotQuoted(String typed) {
    assertThatThrownBy(() -> client(Map.of(), "--url", typed, "--key", "s3cret"))
        .isInstanceOf(UsageException.class)
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }

  @Test
  void aUrlThatIsTakenForASiteNoLongerNamesTheApp() {
    AppOptions options =
        new AppOptions(Map.of("SITEGATE_URL", "https://app.example", "SITEGATE_KEY", "k"));
    new CommandLine(options).parseArgs("--url=https://contoso.example/sites/a");

    assertThat(options.takeUrl(null)).endsWith("/sites/a");
    assertThat(options.client().api()).hasHost("app.example");
  }

  @Test
  void anOptionWinsOverTheEnvironment() {
    assertThat(client(Map.of("SITEGATE_URL", "a.example"), "--url=b.example?code=k").api())
        .hasHost("b.example");
  }

  @Test
  void whatIsMissingOrGarbledIsNamed() {
    assertThatThrownBy(() -> client(Map.of())).hasMessageContaining("SITEGATE_URL");
    assertThatThrownBy(() -> client(Map.of("SITEGATE_KEY", " "), "--url=a.example"))
        .hasMessageContaining("SITEGATE_KEY");
    assertThatThrownBy(() -> client(Map.of(), "--url=a.example", "--key=s3c\nret"))
        .hasMessageContaining("copy it again");
  }

  private static AppClient client(Map<String, String> environment, String... arguments) {
    return CommandLine.populateCommand(new AppOptions(environment), arguments).client();
  }
}
