package dev.sitegate.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.sitegate.Event;
import dev.sitegate.Json;
import dev.sitegate.cli.Ran;
import dev.sitegate.cli.commands.Main;
import dev.sitegate.sandbox.RunningSandbox;
import dev.sitegate.sandbox.host.PlatformSignIn.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line, with a stand-in for the Azure CLI that has signed a user in. */
class SignInIT {
  @AutoClose private static final RunningSandbox SIGN_IN = RunningSandbox.withSignIn(Map.of());

  @Test
  void theCommandLineActsAsItsUserAndBothRecordsSayWhoWhenAndOnWhat(@TempDir Path bin)
      throws Exception {
    String clientId = UUID.randomUUID().toString();
    Path az = bin.resolve("az");
    Files.writeString(
        az,
        """
        #!/bin/sh
        case "$*" in
          "account get-access-token"*api://%s*) echo '{"accessToken":"%s","expires_on":4102444800}' ;;
          *) echo "Please run 'az login' to setup account." >&2; exit 1 ;;
        esac
        """
            .formatted(clientId, SIGN_IN.token(User.OPERATOR)));
    assertThat(az.toFile().setExecutable(true)).isTrue();
    Instant before = Instant.now();

    assertThat(sitegate(bin, clientId, "cap", "7")).contains("The cap is 7");

    assertThat(Iterables.getLast(SIGN_IN.events(Event.Operator.class)))
        .satisfies(
            event -> assertThat(event.cap()).isEqualTo(7),
            event -> assertThat(event.by()).isEqualTo(User.OPERATOR.address()),
            event ->
                assertThat(event.byId())
                    .isEqualTo(
                        Json.read(sitegate(bin, clientId, "audit", "--json"), JsonNode.class)
                            .findPath("byId")
                            .asText())
                    .isNotBlank(),
            event -> assertThat(event.atUtc()).isBetween(before, Instant.now()));
    assertThat(sitegate(bin, clientId, "audit").lines().findFirst())
        .get()
        .asString()
        .containsSubsequence(User.OPERATOR.address(), "cap", "7", "done");
    assertThat(sitegate(bin, UUID.randomUUID().toString(), "pause"))
        .contains("run az login")
        .doesNotContain("Exception");
  }

  @Test
  void aHostKeyIsRefusedWithTheWayIn() {
    Ran ran =
        Ran.sitegate(
            List.of("--url=" + SIGN_IN.sandbox.appUrl(), "--key=" + SIGN_IN.sandbox.functionKey()),
            "pause");

    assertThat(ran.exit()).isOne();
    assertThat(ran.err()).contains("Host keys are off", "SITEGATE_CLIENT_ID", "SITEGATE_KEYS=on");
  }

  /** A process of its own, so that the only {@code az} on its path is the test's. */
  private static String sitegate(Path bin, String clientId, String... arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(arguments));
    ProcessBuilder process = new ProcessBuilder(command).redirectErrorStream(true);
    process.environment().clear();
    process
        .environment()
        .putAll(
            Map.of(
                "PATH",
                "" + bin,
                "SITEGATE_URL",
                "" + SIGN_IN.sandbox.appUrl(),
                "SITEGATE_CLIENT_ID",
                clientId));
    return new String(process.start().getInputStream().readAllBytes(), UTF_8);
  }
}
