package dev.sitegate.sandbox.tenant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.sitegate.Json;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;

/** An HTTP response, or the lack of one. */
record Reply(int status, Map<String, String> headers, String body) {
  static final Reply NO_CONTENT = new Reply(204, Map.of(), "");
  static final Reply VOID = json(200, Map.of("odata.null", true));
  static final Reply LOST = new Reply(0, Map.of(), "");

  private static final String JSON = "application/json";

  static Reply json(int status, Object body) {
    return new Reply(status, Map.of("Content-Type", JSON), Json.write(body));
  }

  static Reply error(int status, String code, String message) {
    return json(status, Map.of("error", Map.of("code", code, "message", message)));
  }

  static Reply throttled(int status, String retryAfter) {
    return new Reply(
        status,
        Map.of("Content-Type", JSON, "Retry-After", retryAfter),
        error(status, "activityLimitReached", "The app has been throttled.").body());
  }

  static Reply errorPage(int status) {
    return new Reply(
        status, Map.of("Content-Type", "text/html"), "<html><h1>Error " + status + "</h1></html>");
  }

  /** One of Graph's errors as SharePoint words it. Any other reply stays as it is. */
  Reply asSharePoint(boolean verbose) {
    if (status < 400 || !JSON.equals(headers.get("Content-Type"))) {
      return this;
    }
    JsonNode error = Json.read(body, JsonNode.class).path("error");
    if (error.isMissingNode()) {
      return this;
    }
    Object message = Map.of("lang", "en-US", "value", error.path("message"));
    Object worded = Map.of("code", error.path("code"), "message", message);
    return new Reply(
        status, headers, Json.write(Map.of(verbose ? "error" : "odata.error", worded)));
  }

  /** Closing an exchange that has sent nothing closes its connection, which loses the reply. */
  void sendTo(HttpExchange exchange) throws IOException {
    if (!equals(LOST)) {
      byte[] bytes = body.getBytes(UTF_8);
      headers.forEach(exchange.getResponseHeaders()::set);
      exchange.getResponseHeaders().set("request-id", UUID.randomUUID().toString());
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }
}
