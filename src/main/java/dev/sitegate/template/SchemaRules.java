package dev.sitegate.template;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.NodePath;
import com.networknt.schema.path.PathType;
import dev.sitegate.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Holds a template to {@code template.schema.json}, whatever its own {@code $schema} says. */
final class SchemaRules {
  private static final JsonNode SOURCE = source();
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(
              SpecificationVersion.DRAFT_7,
              registry ->
                  registry
                      .schemaLoader(loader -> loader.fetchRemoteResources(false))
                      .schemaRegistryConfig(
                          SchemaRegistryConfig.builder()
                              .pathType(PathType.JSON_PATH)
                              .locale(Locale.ENGLISH)
                              .build()))
          .getSchema(SOURCE);

  private SchemaRules() {}

  static void check(Node template) {
    SCHEMA.validate(template.json()).forEach(error -> template.problems().add(problem(error)));
  }

  private static Problem problem(com.networknt.schema.Error error) {
    NodePath path = error.getInstanceLocation();
    JsonNode rule = SOURCE.at(error.getSchemaLocation().getFragment().getParent().toString());
    String value = Node.quote(error.getInstanceNode().asText());
    return switch (error.getKeyword()) {
      case "additionalProperties" -> {
        List<String> keys =
            rule.path("properties").properties().stream()
                .filter(key -> !key.getValue().has("not"))
                .map(Map.Entry::getKey)
                .toList();
        yield new Problem(
            path.append(error.getProperty()).toString(),
            "unknown key: use one of " + String.join(", ", keys));
      }
      case "enum" -> new Problem(path.toString(), value + " is not one of " + rule.path("enum"));
      case "pattern" ->
          new Problem(path.toString(), value + " is illegal. " + rule.path("description").asText());
      case "not" -> new Problem(path.toString(), rule.path("description").asText());
      default -> new Problem(path.toString(), error.getMessage());
    };
  }

  private static JsonNode source() {
    try (InputStream file = TemplateFolder.BUILT_IN.open("template.schema.json")) {
      return Json.MAPPER.readTree(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
