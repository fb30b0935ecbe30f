package dev.sitegate.template;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Spares each case of a template the checking of the same long lists of starter items. Items that
 * have passed in one case pass in every other that has the same columns and lists around them.
 */
final class Abridgement {
  private static final int KEPT_ITEMS = 10;

  private final Set<JsonNode> omitted = Sets.newIdentityHashSet();

  Abridgement(List<Layer> layers) {
    List<List<Node>> items =
        layers.stream()
            .map(layer -> items(layer.top().get("lists")).toList())
            .filter(those -> !those.isEmpty())
            .toList();
    // Items of two layers may merge, so neither could be left out alone.
    if (items.size() == 1) {
      items.get(0).stream()
          .flatMap(array -> array.elements().skip(KEPT_ITEMS))
          .map(Node::json)
          .filter(item -> item.isObject() && !dependsOnTheCustomer(item.toString()))
          .forEach(omitted::add);
    }
  }

  boolean isEmpty() {
    return omitted.isEmpty();
  }

  boolean omits(JsonNode json) {
    return omitted.contains(json);
  }

  /** All that decides whether a case's omitted items are sound, and how many steps they take. */
  static List<Object> surroundings(Part top, JsonNode json) {
    List<Object> all = new ArrayList<>(List.of(json.path("columns"), json.path("contentTypes")));
    List<Part> lists = top.each("lists");
    for (int i = 0; i < lists.size(); i++) {
      Part items = lists.get(i).members.get("items");
      if (items != null) {
        all.addAll(List.of(json.path("lists").path(i), items.written.path().toString()));
      }
    }
    return all;
  }

  private static boolean dependsOnTheCustomer(String item) {
    return item.contains("{{") || item.contains('"' + Conditions.KEY + '"');
  }

  private static Stream<Node> items(Node node) {
    return node.key().equals("items")
        ? Stream.of(node)
        : node.children().flatMap(Abridgement::items);
  }
}
