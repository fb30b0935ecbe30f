package dev.sitegate.azure.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.credential.AzureNamedKeyCredential;
import com.azure.data.tables.TableClientBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Base64;
import java.util.Locale;

/** Microsoft's emulator of one storage service, on a free loopback port. */
public final class Azurite implements AutoCloseable {
  private static final String KEY =
      Base64.getEncoder().encodeToString("loopback only".getBytes(UTF_8));

  private final Process process;
  private final int port;
  private final String service;

  /** Throws {@link IOException} if azurite-table is not on PATH. */
  public Azurite() throws IOException {
    this("Table");
  }

  /** Likewise for azurite-blob. */
  public static Azurite forBlobs() throws IOException {
    return new Azurite("Blob");
  }

  private Azurite(String service) throws IOException {
    this.service = service;
    String name = service.toLowerCase(Locale.ROOT);
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    ProcessBuilder command =
        new ProcessBuilder(
                "azurite-" + name,
                "--" + name + "Host",
                "127.0.0.1",
                "--" + name + "Port",
                "" + port,
                "--inMemoryPersistence",
                "--silent",
                "--disableTelemetry",
                "--skipApiVersionCheck")
            .redirectErrorStream(true);
    command.environment().put("AZURITE_ACCOUNTS", "test:" + KEY);
    process = command.start();
    if (process.inputReader(UTF_8).lines().noneMatch(line -> line.contains("successfully"))) {
      throw new IllegalStateException("Azurite did not start");
    }
  }

  public TableClientBuilder account() {
    return new TableClientBuilder()
        .endpoint("http://127.0.0.1:" + port + "/test")
        .credential(new AzureNamedKeyCredential("test", KEY));
  }

  public String connectionString() {
    return "DefaultEndpointsProtocol=http;AccountName=test;AccountKey=%s;%sEndpoint=%s"
        .formatted(KEY, service, "http://127.0.0.1:" + port + "/test");
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
