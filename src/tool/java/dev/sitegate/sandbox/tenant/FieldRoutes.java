package dev.sitegate.sandbox.tenant;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CaseFormat;
import com.google.common.collect.Streams;
import com.google.common.xml.XmlEscapers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.stream.Stream;

/** Columns as SharePoint's own API shows them, in CAML. */
final class FieldRoutes implements Routes {
  private static final String BUILT_IN = "http://schemas.microsoft.com/sharepoint/v3";
  private static final Map<String, String> LCIDS =
      Map.of("en-US", "1033", "en-GB", "2057", "de-DE", "1031", "fr-FR", "1036");
  private static final Map<String, String> PLAIN_TYPES =
      Map.of(
          "number",
          "Number",
          "boolean",
          "Boolean",
          "personOrGroup",
          "User",
          ColumnRoutes.LINK,
          "URL",
          "calculated",
          "Calculated");

  private final TenantState state;

  FieldRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.site(
            "GET",
            "/_api/web(?:/lists\\(guid'([^']+)'\\))?/fields",
            "columns",
            "Sites.Read.All",
            this::list));
  }

  private Reply list(Call call, MatchResult path) {
    SiteContent site = state.site(path.group(1));
    Schema schema = path.group(2) == null ? site.schema : site.list(path.group(2)).schema;
    List<Object> fields = new ArrayList<>();
    fields.add(
        field(
            "Created",
            false,
            true,
            "<Field Name=\"Created\" Type=\"DateTime\" SourceID=\"" + BUILT_IN + "\" />"));
    if (path.group(2) == null) {
      fields.add(
          field(
              "Company",
              false,
              false,
              "<Field Name=\"Company\" Type=\"Text\" SourceID=\"" + BUILT_IN + "\" />"));
    }
    schema.columns.forEach(
        it ->
            fields.add(
                field(
                    it.path("name").asText(),
                    it.path("hidden").asBoolean(),
                    it.has("calculated"),
                    caml(it))));
    return state.page(call, fields, 5000);
  }

  private static Object field(String name, boolean hidden, boolean readOnly, String caml) {
    return Map.of(
        "InternalName", name, "Hidden", hidden, "ReadOnlyField", readOnly, "SchemaXml", caml);
  }

  private static String caml(JsonNode column) {
    Map<String, String> attributes = new TreeMap<>(type(column));
    attributes.put("ID", "{" + column.path("id").asText() + "}");
    Stream.of("Name", "DisplayName", "Description", "Required", "Indexed")
        .forEach(
            key ->
                attributes.put(
                    key,
                    column.path(CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_CAMEL, key)).asText()));
    String choices =
        Streams.stream(column.at("/choice/choices"))
            .map(it -> element("CHOICE", it))
            .collect(joining());
    return attributes.entrySet().stream()
            .map(
                it ->
                    it.getKey()
                        + "=\""
                        + XmlEscapers.xmlAttributeEscaper().escape(it.getValue())
                        + '"')
            .collect(joining(" ", "<Field ", ">"))
        + element("Default", column.at("/defaultValue/value"))
        + (choices.isEmpty() ? "" : "<CHOICES>" + choices + "</CHOICES>")
        + "</Field>";
  }

  private static Map<String, String> type(JsonNode column) {
    if (column.has("text")) {
      return Map.of("Type", column.at("/text/allowMultipleLines").asBoolean() ? "Note" : "Text");
    } else if (column.has("choice")) {
      return Map.of(
          "Type",
          column.at("/choice/displayAs").asText().equals("checkBoxes") ? "MultiChoice" : "Choice");
    } else if (column.has("dateTime")) {
      return Map.of(
          "Type",
          "DateTime",
          "Format",
          column.at("/dateTime/format").asText().equals("dateOnly") ? "DateOnly" : "DateTime");
    } else if (column.has("currency")) {
      return Map.of(
          "Type",
          "Currency",
          "LCID",
          LCIDS.getOrDefault(column.at("/currency/locale").asText(), ""));
    } else if (column.has("lookup")) {
      return Map.of(
          "Type",
          "Lookup",
          "List",
          "{" + column.at("/lookup/listId").asText() + "}",
          "ShowField",
          column.at("/lookup/columnName").asText());
    }
    return Map.of(
        "Type",
        PLAIN_TYPES.entrySet().stream()
            .filter(it -> column.has(it.getKey()))
            .findFirst()
            .orElseThrow()
            .getValue());
  }

  private static String element(String name, JsonNode text) {
    return text.isMissingNode()
        ? ""
        : "<%s>%s</%1$s>".formatted(name, XmlEscapers.xmlContentEscaper().escape(text.asText()));
  }
}
