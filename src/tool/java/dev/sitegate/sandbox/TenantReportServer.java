package dev.sitegate.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sitegate.Json;
import dev.sitegate.sandbox.http.LoopbackServer;
import dev.sitegate.sandbox.tenant.LocalTenant;
import java.io.IOException;
import java.net.URI;

/** Shows what the tenant holds. It stands apart from Graph, so that looking changes no count. */
public final class TenantReportServer implements AutoCloseable {
  private final LocalTenant tenant;
  private final HttpServer server;

  public TenantReportServer(LocalTenant tenant) throws IOException {
    this.tenant = tenant;
    server = LoopbackServer.create();
    server.createContext("/", this::answer);
    server.start();
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (!exchange.getRequestMethod().equals("GET")) {
        exchange.getResponseHeaders().set("Allow", "GET");
        exchange.sendResponseHeaders(405, -1);
        return;
      }
      byte[] body =
          (Json.MAPPER.valueToTree(tenant.report()).toPrettyString() + "\n").getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
