package dev.sitegate.azure.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.azure.core.credential.AzureNamedKeyCredential;
import com.azure.data.tables.TableClientBuilder;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Base64;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Microsoft's table emulator, from PATH. Without it the tests are skipped, unless CI requires it.
 */
public final class Azurite implements BeforeAllCallback, BeforeEachCallback, AfterAllCallback {
  private static final String KEY =
      Base64.getEncoder().encodeToString("loopback only".getBytes(UTF_8));
  private static final String SKIPPED =
      "Skipped the table tests: azurite-table is not on PATH (npm install -g azurite).";

  private Process process;
  private int port;

  @Override
  public void beforeAll(ExtensionContext context) {
    try {
      start();
    } catch (IOException e) {
      if (Boolean.getBoolean("requireTools")) {
        throw new UncheckedIOException(e);
      }
      System.err.println(SKIPPED);
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    assumeTrue(process != null, SKIPPED);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    stop();
  }

  public void start() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    ProcessBuilder command =
        new ProcessBuilder(
                "azurite-table",
                "--tableHost",
                "127.0.0.1",
                "--tablePort",
                "" + port,
                "--inMemoryPersistence",
                "--silent",
                "--disableTelemetry",
                "--skipApiVersionCheck")
            .redirectErrorStream(true);
    command.environment().put("AZURITE_ACCOUNTS", "test:" + KEY);
    process = command.start();
    BufferedReader output = process.inputReader(UTF_8);
    assertThat(output.lines().anyMatch(line -> line.contains("successfully")))
        .as("Azurite started")
        .isTrue();
  }

  public void stop() {
    if (process != null) {
      process.destroyForcibly();
    }
  }

  public TableClientBuilder account() {
    return new TableClientBuilder()
        .endpoint("http://127.0.0.1:" + port + "/test")
        .credential(new AzureNamedKeyCredential("test", KEY));
  }
}
