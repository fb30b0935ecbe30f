package dev.sitegate.cli.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Iterables;
import com.networknt.schema.path.NodePath;
import com.networknt.schema.path.PathType;
import dev.sitegate.Json;
import dev.sitegate.template.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The template in the making. It knows which element each part came from, so that the rules of
 * {@code template check} need no second copy here: a part that they refuse is taken out, and its
 * element reported in their words.
 */
final class Draft {
  /** Keys without which the rest of their object is still right. */
  private static final Set<String> DISPENSABLE =
      Set.of("description", "default", "indexed", "groupBy", "rowLimit", "view", "versioning");

  private record Place(JsonNode node, String key, @Nullable Place parent) {}

  final ObjectNode root = Json.MAPPER.createObjectNode().put("$schema", "template.schema.json");
  private final IdentityHashMap<JsonNode, List<Element>> origins = new IdentityHashMap<>();
  private final IdentityHashMap<JsonNode, Element> settings = new IdentityHashMap<>();

  /** Appends an object to an array. */
  ObjectNode add(ObjectNode parent, String array, Element origin) {
    return from(parent.withArrayProperty(array).addObject(), origin);
  }

  /** Appends text to an array, unless it is there. */
  void add(ObjectNode parent, String array, String text, Element origin) {
    ArrayNode texts = parent.withArrayProperty(array);
    JsonNode node = Iterables.find(texts, it -> it.asText().equals(text), null);
    if (node == null) {
      node = new TextNode(text);
      texts.add(node);
    }
    from(node, origin);
  }

  void set(ObjectNode parent, String key, String text, Element origin) {
    JsonNode earlier = parent.replace(key, from(new TextNode(text), origin));
    if (earlier != null && !earlier.asText().equals(text)) {
      originsOf(earlier).forEach(it -> it.leave("line " + origin.line + " sets it again"));
    }
  }

  /** Sets one of several things that an element says. If it is refused, the others stand. */
  void setting(ObjectNode parent, String key, JsonNode value, Element origin) {
    parent.set(key, value);
    settings.put(value, origin.carry());
  }

  void setting(ObjectNode parent, String key, String text, Element origin) {
    setting(parent, key, new TextNode(text), origin);
  }

  <T extends JsonNode> T from(T node, Element origin) {
    origins.computeIfAbsent(node, it -> new ArrayList<>()).add(origin.carry());
    return node;
  }

  List<Element> originsOf(JsonNode node) {
    return origins.getOrDefault(node, List.of());
  }

  /** Puts an element's text under a key, with its tokens turned into placeholders, unless blank. */
  static void put(ObjectNode node, String key, Element element, String... attributes) {
    String text = Tokens.in(element, element.get(attributes));
    if (!text.isEmpty()) {
      node.put(key, text);
    }
  }

  /** Takes out the least that answers each problem. Returns whether anything went. */
  boolean remove(List<Problem> problems) {
    Map<String, Place> places = new HashMap<>();
    index(new Place(root, "", null), new NodePath(PathType.JSON_PATH), places);
    boolean removed = false;
    for (Problem problem : problems) {
      Place place = places.get(problem.path());
      removed |= place != null && remove(place, problem.message());
    }
    return removed;
  }

  @SuppressWarnings("ReferenceEquality") // Equal parts may come from different elements.
  private boolean remove(Place place, String why) {
    Place parent = place.parent();
    if (parent == null) {
      return false;
    }
    Element setter = settings.get(place.node());
    if (setter != null || origins.containsKey(place.node())) {
      if (setter != null) {
        setter.change("without its " + place.key() + ": " + why);
      }
      leave(place.node(), why);
    } else if (DISPENSABLE.contains(place.key())) {
      originsOf(parent.node()).forEach(it -> it.change("without its " + place.key() + ": " + why));
    } else {
      return remove(parent, why);
    }
    if (parent.node() instanceof ObjectNode object) {
      object.remove(place.key());
    } else {
      Iterables.removeIf(parent.node(), it -> it == place.node());
    }
    return true;
  }

  /** Gives up every element that went into this part. */
  void leave(JsonNode part, String why) {
    originsOf(part).forEach(it -> it.leave(why));
    part.forEach(inner -> leave(inner, why));
  }

  private static void index(Place place, NodePath path, Map<String, Place> places) {
    places.put(path.toString(), place);
    JsonNode node = place.node();
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      index(
          new Place(member.getValue(), member.getKey(), place),
          path.append(member.getKey()),
          places);
    }
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      index(new Place(node.get(i), "", place), path.append(i), places);
    }
  }
}
