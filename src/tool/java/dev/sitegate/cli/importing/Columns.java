package dev.sitegate.cli.importing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import dev.sitegate.Json;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fields and content types, which a template declares once for the whole site. */
final class Columns {
  private static final Map<String, String> TYPES =
      Map.ofEntries(
          Map.entry("text", "text"),
          Map.entry("note", "text"),
          Map.entry("number", "number"),
          Map.entry("integer", "number"),
          Map.entry("currency", "currency"),
          Map.entry("boolean", "boolean"),
          Map.entry("user", "person"),
          Map.entry("datetime", "dateTime"),
          Map.entry("choice", "choice"),
          Map.entry("multichoice", "multiChoice"),
          Map.entry("url", "link"),
          Map.entry("lookup", "lookup"));

  /** The site's columns and content types, by every name and ID that the file knows them by. */
  final Map<String, ObjectNode> ofSite = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  final Map<String, ObjectNode> contentTypes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final Map<String, ObjectNode> declared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Draft draft;

  Columns(Draft draft) {
    this.draft = draft;
  }

  /** Declares a CAML field or a script's, and enters it in {@code known}. */
  Optional<ObjectNode> field(Element field, Map<String, ObjectNode> known) {
    String kind = field.get("Type", "fieldType");
    String type = TYPES.get(kind.toLowerCase(Locale.ROOT));
    String name = field.get("Name", "internalName", "StaticName", "DisplayName");
    if (field.is("Hidden") || field.get("Group").equals("_Hidden")) {
      field.leave("it is hidden, or one that SharePoint keeps for itself");
      return Optional.empty();
    } else if (name.equalsIgnoreCase("Title")) {
      field.leave("every list has Title, and a template cannot change it");
      return Optional.empty();
    } else if (type == null) {
      field.leave("a template has no column of the type \"" + kind + "\"");
      return Optional.empty();
    }
    ObjectNode column = Json.MAPPER.createObjectNode().put("name", legal(name)).put("type", type);
    Draft.put(column, "displayName", field, "DisplayName");
    Draft.put(column, "description", field, "Description");
    if (field.is("Required", "isRequired")) {
      column.put("required", true);
    }
    if (field.is("Indexed")) {
      column.put("indexed", true);
    }
    particulars(field, kind.toLowerCase(Locale.ROOT), column);
    ObjectNode kept = declare(column, field);
    if (!kept.path("name").asText().equals(name) && !field.peek("Name", "internalName").isEmpty()) {
      field.change("its internal name is " + kept.path("name").asText());
    }
    for (String alias : List.of(name, id(field.get("ID")), field.get("DisplayName"))) {
      if (!alias.isEmpty()) {
        known.putIfAbsent(alias, kept);
      }
    }
    known.put(name, kept);
    return Optional.of(kept);
  }

  private void particulars(Element field, String kind, ObjectNode column) {
    switch (kind) {
      case "note" -> column.put("multiline", true);
      case "datetime" ->
          column.put(
              "type", field.get("Format").equalsIgnoreCase("DateOnly") ? "date" : "dateTime");
      case "currency" -> Locales.of(field, "LCID").ifPresent(tag -> column.put("locale", tag));
      case "choice", "multichoice" ->
          field.all("CHOICES/CHOICE").forEach(it -> draft.add(column, "choices", it.text(), it));
      case "lookup" -> {
        column.put("list", field.get("List"));
        Draft.put(column, "column", field, "ShowField");
      }
      default -> {}
    }
    field
        .first("Default")
        .filter(it -> !it.text().isEmpty())
        .ifPresent(it -> draft.set(column, "default", value(column, it, it.text()), it));
  }

  /** Two lists may mean different things by one name. Then the second gets a number. */
  ObjectNode declare(ObjectNode column, Element origin) {
    String name = column.path("name").asText();
    for (int n = 2; ; n++) {
      ObjectNode same = declared.putIfAbsent(column.path("name").asText(), column);
      if (same == null) {
        draft.root.withArrayProperty("columns").add(column);
        return draft.from(column, origin);
      } else if (same.equals(column)) {
        return draft.from(same, origin);
      }
      column.put("name", Ascii.truncate(name, 29, "") + n);
    }
  }

  /** PnP's and a script's content type. Its parent's columns are copied, if the file has it. */
  Optional<ObjectNode> contentType(Element type, List<Element> fields) {
    String id = type.get("ID").toUpperCase(Locale.ROOT).replace("0X", "0x");
    String parentId = id.replaceFirst("(?<=.{4})(00\\p{XDigit}{32}|\\p{XDigit}{2})$", "");
    String parent = type.get("parentName", "parentId");
    parent = parent.isEmpty() ? parentId : parent;
    ObjectNode inherited = contentTypes.get(parent);
    if (parent.matches("(?i)0x0120.*|Folder|Document Set|0x0101009D1CB255.*")) {
      type.leave("a content type is based on Document or Item, not on a folder or page");
      return Optional.empty();
    }
    ObjectNode made = draft.add(draft.root, "contentTypes", type).put("name", type.get("Name"));
    made.put("base", parent.matches("(?i)0x0101.*|Document") ? "document" : "item");
    Draft.put(made, "description", type, "Description");
    if (inherited != null) {
      made.put("base", inherited.path("base").asText());
      inherited.path("columns").forEach(it -> made.withArrayProperty("columns").add(it));
      type.change("it gets its parent's columns, but is not its child");
    } else if (!parent.matches("(?i)0x01|0x0101|Document|Item")) {
      type.change(
          "it is based on a plain %s, not on %s".formatted(made.path("base").asText(), parent));
    }
    for (Element field : fields) {
      referred(field, ofSite)
          .ifPresent(it -> draft.add(made, "columns", it.path("name").asText(), field));
    }
    contentTypes.put(type.get("Name"), made);
    if (!id.isEmpty()) {
      contentTypes.put(id, made);
    }
    return Optional.of(made);
  }

  /** The column that a reference names. If there is none, the reference is left. */
  static Optional<ObjectNode> referred(Element reference, Map<String, ObjectNode> known) {
    ObjectNode column =
        known.getOrDefault(
            id(reference.get("ID")), known.get(reference.get("Name", "internalName", "FieldName")));
    if (column == null) {
      reference.leave("its column is SharePoint's own, or was not carried");
      return Optional.empty();
    }
    // A column is the same everywhere, so a reference that would alter it is reported.
    if (reference.peek("DisplayName").equals(column.path("displayName").asText())) {
      reference.get("DisplayName");
    }
    if (column.path("required").asBoolean()) {
      reference.get("Required");
    }
    return Optional.of(column);
  }

  /** A value as a template writes it. */
  static String value(ObjectNode column, Element origin, String text) {
    if (text.equalsIgnoreCase("[today]")) {
      return "[Today]";
    }
    return switch (column.path("type").asText()) {
      case "multiChoice" -> Tokens.in(origin, text.replaceAll("^;#|;#$", "").replace(";#", "; "));
      case "link" -> {
        if (text.contains(",")) {
          origin.change("the link is without its label");
        }
        yield Tokens.in(origin, text.replaceFirst("(?s),.*", ""));
      }
      case "boolean" -> text.replaceFirst("^1$", "true").replaceFirst("^0$", "false");
      case "date" -> Tokens.in(origin, text.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d)[T ].*", "$1"));
      default -> Tokens.in(origin, text);
    };
  }

  /** SharePoint stores Due Date as {@code Due_x0020_Date}. */
  static String decoded(String name) {
    return Pattern.compile("_x(\\p{XDigit}{4})_")
        .matcher(name)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }

  private static String id(String guid) {
    return guid.replaceAll("[{}]", "");
  }

  private static String legal(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFD).replaceAll("\\W", "");
    plain = plain.length() > 32 ? plain.replaceAll("_x\\p{XDigit}{4}_", "") : plain;
    return Ascii.truncate(plain.matches("[A-Za-z].*") ? plain : "Column" + plain, 32, "");
  }
}
