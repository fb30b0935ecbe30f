package dev.sitegate.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import dev.sitegate.Json;
import dev.sitegate.sandbox.tenant.LocalTenant;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** Brings a tenant to where the release left it, by sending the release's own requests. */
final class GraphReplay {
  private record Reply(int status, String body) {}

  /** The JDK's client will not set the Host header, which tells SharePoint's hosts from Graph. */
  private final OkHttpClient http = new OkHttpClient();

  /** Longest first, as one ID may hold another. */
  private final Map<String, String> ids =
      new TreeMap<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  private final LocalTenant tenant;

  // These numbers repeat from site to site. A request always means the one that was told last.
  private String listItem = "";
  private String principal = "";

  GraphReplay(LocalTenant tenant, String recordedUrl) {
    this.tenant = tenant;
    ids.put(recordedUrl, tenant.baseUrl().toString());
  }

  void send(List<JsonNode> requests) {
    for (JsonNode recorded : requests) {
      if (recorded.has("deleteFolder")) {
        tenant
            .editor(withTodaysIds(recorded.get("siteId").asText()))
            .deleteFolder(recorded.get("deleteFolder").asText());
      } else {
        Request request = toRequest(recorded);
        learn(recorded, answer(request));
        keepMembership(request);
      }
    }
  }

  String withTodaysIds(String recorded) {
    String text = recorded;
    for (Map.Entry<String, String> id : ids.entrySet()) {
      text = text.replace(id.getKey(), id.getValue());
    }
    return text;
  }

  /** The tenant that was recorded let an owner who was removed stay a member. Today's does not. */
  private void keepMembership(Request request) {
    Matcher removal =
        Pattern.compile("DELETE (.+)/owners/([^/]+)/.ref")
            .matcher(request.method() + " " + request.url());
    if (removal.matches()) {
      String user =
          Json.write(Map.of("@odata.id", tenant.baseUrl() + "/users/" + removal.group(2)));
      answer(
          request
              .newBuilder()
              .url(removal.group(1) + "/members/$ref")
              .post(RequestBody.create(user.getBytes(UTF_8)))
              .build());
    }
  }

  private void learn(JsonNode recorded, JsonNode reply) {
    for (Map.Entry<String, JsonNode> told : recorded.path("ids").properties()) {
      // The admin API knows a site by one of the three parts of its ID.
      Streams.forEachPair(
          Splitter.on(',').splitToStream(told.getKey()),
          Splitter.on(',').splitToStream(id(reply, told.getValue().asText())),
          ids::put);
    }
    listItem = reply.at("/sharepointIds/listItemId").asText(listItem);
    if (reply.has("LoginName")) {
      principal = reply.get("Id").asText();
    }
  }

  private Request toRequest(JsonNode recorded) {
    String method = recorded.get("method").asText();
    String path = withTodaysIds(recorded.get("path").asText());
    byte[] body = withTodaysIds(recorded.path("body").asText()).getBytes(UTF_8);
    Request.Builder request =
        recorded.has("host")
            ? toSharePoint(recorded.get("host").asText(), path)
            : new Request.Builder()
                .url(tenant.baseUrl() + path)
                .header("Authorization", "Bearer " + tenant.token());
    recorded
        .path("headers")
        .properties()
        .forEach(header -> request.header(header.getKey(), header.getValue().asText()));
    return request.method(method, method.equals("GET") ? null : RequestBody.create(body)).build();
  }

  private Request.Builder toSharePoint(String host, String path) {
    String numbered =
        path.replaceFirst("(?<=/items\\()\\d+", listItem)
            .replaceFirst("(?<=principalid=)\\d+", principal);
    return new Request.Builder()
        .url(tenant.sharePointGateway() + numbered.substring(1))
        .header("Host", host)
        .header("Authorization", "Bearer " + tenant.sharePointToken());
  }

  /** A new group and its site take a while to appear, so a refused request is sent again. */
  private JsonNode answer(Request request) {

    return Recording.parse(
        UpgradedApp.patiently()
            .alias(request.method() + " " + request.url())
            .until(() -> call(request), reply -> reply.status() < 300)
            .body());
  }

  private Reply call(Request request) throws IOException {
    try (Response response = http.newCall(request).execute()) {
      return new Reply(response.code(), response.peekBody(Long.MAX_VALUE).string());
    }
  }

  /** {@code where} is empty for the reply's own ID, a JSON pointer, or a name in its listing. */
  private static String id(JsonNode reply, String where) {
    if (where.isEmpty() || where.startsWith("/")) {
      return reply.requiredAt(where.isEmpty() ? "/id" : where).asText();
    }
    return Streams.stream(reply.get("value"))
        .filter(
            entry ->
                where.equals(entry.path("name").asText())
                    || where.equals(entry.path("userPrincipalName").asText()))
        .findFirst()
        .orElseThrow(() -> new AssertionError(where + " is not in " + reply))
        .get("id")
        .asText();
  }
}
