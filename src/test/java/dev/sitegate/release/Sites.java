package dev.sitegate.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.sitegate.sandbox.tenant.LocalTenant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Compares today's sites with the release's. Today's may hold more, but nothing twice. */
final class Sites {
  private static final List<String> NAMED =
      List.of("owners", "members", "lists", "columns", "contentTypes", "folders", "pages");
  private static final List<String> DESCRIBED = List.of("files", "items", "pageContents");

  private final List<JsonNode> sites;

  Sites(LocalTenant tenant) {
    sites = tenant.report().sites().stream().<JsonNode>map(Recording.MAPPER::valueToTree).toList();
  }

  int count() {
    return sites.size();
  }

  JsonNode at(String url) {
    return withUrl(url, sites);
  }

  static JsonNode withUrl(String url, List<JsonNode> sites) {
    return sites.stream()
        .filter(site -> site.get("url").asText().equals(url))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no site is at " + url));
  }

  /** A site's {@code owners} or {@code members}, without the domain. */
  static List<String> people(JsonNode site, String role) {
    return Streams.stream(site.get(role)).map(address -> name(address.asText())).toList();
  }

  /** The people on restricted places, each as {@code Billing: finance [Contribute]}. */
  static List<String> grants(JsonNode site) {
    List<String> grants = new ArrayList<>();
    for (Map.Entry<String, JsonNode> place : site.get("access").properties()) {
      place.getValue().properties().stream()
          .filter(holder -> holder.getKey().contains("@"))
          .forEach(
              holder ->
                  grants.add(
                      "%s: %s %s"
                          .formatted(
                              place.getKey(), name(holder.getKey()), texts(holder.getValue()))));
    }
    return grants;
  }

  static List<String> texts(JsonNode array) {
    return Streams.stream(array).map(JsonNode::asText).toList();
  }

  /** Unlike {@link #assertOneLike}, it allows no further person, grant or folder. */
  void assertOneJustLike(JsonNode expected) {
    assertOneLike(expected);
    String url = expected.get("url").asText();
    JsonNode site = at(url);
    for (String key : List.of("owners", "members", "folders", "restricted", "channels", "views")) {
      assertThat(site.get(key))
          .as("%s of %s", key, url)
          .containsExactlyInAnyOrderElementsOf(expected.get(key));
    }
    for (String key : List.of("sharing", "closed", "teamArchived")) {
      assertThat(site.get(key)).as("%s of %s", key, url).isEqualTo(expected.get(key));
    }
    assertThat(grants(site))
        .as("grants of %s", url)
        .containsExactlyInAnyOrderElementsOf(grants(expected));
  }

  void assertOneLike(JsonNode expected) {
    String name = expected.get("displayName").asText();
    List<JsonNode> named =
        sites.stream().filter(site -> site.get("displayName").asText().equals(name)).toList();
    assertThat(named).as("sites named %s", name).hasSize(1);
    JsonNode site = named.get(0);
    for (String key : List.of("url", "description", "visibility", "finished")) {
      assertThat(site.get(key)).as("%s of %s", key, name).isEqualTo(expected.get(key));
    }
    for (String key : NAMED) {
      assertThat(site.get(key))
          .as("%s of %s", key, name)
          .containsAll(expected.get(key))
          .doesNotHaveDuplicates();
    }
    for (String key : DESCRIBED) {
      assertThat(site.get(key)).as("%s of %s", key, name).hasSameSizeAs(expected.get(key));
      for (JsonNode one : expected.get(key)) {
        assertThat(Streams.stream(site.get(key)).filter(found -> covers(found, one)))
            .as("%s among the %s of %s: %s", one, key, name, site.get(key))
            .hasSize(1);
      }
    }
  }

  private static String name(String address) {
    return address.substring(0, address.indexOf('@'));
  }

  /** Whether {@code found} has all that {@code expected} has. */
  static boolean covers(JsonNode found, JsonNode expected) {
    return expected.isObject()
        ? expected.properties().stream()
            .allMatch(property -> covers(found.path(property.getKey()), property.getValue()))
        : found.asText().equals(expected.asText());
  }
}
