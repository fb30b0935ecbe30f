package dev.sitegate.site.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.Map;

/**
 * One thing that a site has.
 *
 * @param id the tenant's, which outlasts a rename; empty if it has none
 * @param values in the terms of {@link Declared}, fixed ones too, as far as they can be read
 * @param json as the tenant gave it
 */
public record Observed(String id, String name, Map<String, String> values, JsonNode json) {
  public static Observed of(JsonNode json, String nameProperty) {
    String name = json.path(nameProperty).asText();
    return new Observed(json.path("id").asText(), name, Map.of(Declared.NAME, name), json);
  }

  /** Something of which a site has one. */
  public static Observed single(String name, Map<String, String> values) {
    return new Observed("", name, values, MissingNode.getInstance());
  }
}
