package dev.sitegate.site.access;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.sitegate.site.Securable;
import dev.sitegate.site.StepContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds what in a list or library has permissions of its own. */
final class ListContents {
  /**
   * A folder, file or item.
   *
   * @param lineage its own ID in the drive, and then those of the folders around it, innermost
   *     first
   * @param unique whether it does not inherit
   */
  record Item(String address, String path, List<String> lineage, boolean unique) {}

  private ListContents() {}

  /** All of it, for one request in every thousand files or five thousand items. */
  static List<Item> of(String listId, boolean library, StepContext context) {
    return library ? ofLibrary(listId, context) : ofList(listId, context);
  }

  private static List<Item> ofList(String listId, StepContext context) {
    String items = Securable.ofList(listId) + "/items";
    return context
        .sharePoint()
        .all(items + "?$select=Id,HasUniqueRoleAssignments&$top=5000")
        .stream()
        .map(
            item -> {
              String id = item.required("Id").asText();
              return new Item(
                  items + "(" + id + ")",
                  "item " + id,
                  List.of(),
                  item.path("HasUniqueRoleAssignments").asBoolean());
            })
        .toList();
  }

  /**
   * A delta has no paths, and may list an item twice. With the header, only what does not inherit
   * is marked.
   */
  private static List<Item> ofLibrary(String listId, StepContext context) {
    Map<String, JsonNode> byId = new LinkedHashMap<>();
    context
        .graph()
        .all(
            context.sitePath()
                + "/lists/"
                + listId
                + "/drive/root/delta?$select=id,name,parentReference,shared,root,deleted&$top=1000",
            Map.of("Prefer", "hierarchicalsharing"))
        .forEach(item -> byId.put(item.required("id").asText(), item));
    byId.values().removeIf(item -> item.has("root") || item.has("deleted"));
    return byId.values().stream()
        .map(
            item -> {
              List<JsonNode> lineage =
                  Stream.iterate(
                          item,
                          Objects::nonNull,
                          it -> byId.get(it.at("/parentReference/id").asText()))
                      .limit(byId.size())
                      .toList();
              return new Item(
                  ItemPermissions.DRIVES
                      + item.requiredAt("/parentReference/driveId").asText()
                      + "/items/"
                      + item.path("id").asText(),
                  Lists.reverse(lineage).stream()
                      .map(it -> it.path("name").asText())
                      .collect(joining("/")),
                  lineage.stream().map(it -> it.path("id").asText()).toList(),
                  item.has("shared"));
            })
        .toList();
  }
}
