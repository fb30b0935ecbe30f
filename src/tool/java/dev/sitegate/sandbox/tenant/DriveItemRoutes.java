package dev.sitegate.sandbox.tenant;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.net.UrlEscapers;
import dev.sitegate.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;

/** One folder or file, by its path or its ID, and all of a drive's at once. */
final class DriveItemRoutes implements Routes {
  static final String BY_ID = DriveRoutes.DRIVE + "/items/([^/:]+)";

  private static final String BY_PATH = DriveRoutes.ITEM + "(?::/([^:]+):?)?";
  private static final String TOPIC = "permissions";

  private final TenantState state;

  DriveItemRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.read(BY_PATH, TOPIC, (call, path) -> read(call, path, below(state, path))),
        Route.write("PATCH", BY_PATH, TOPIC, this::move),
        Route.listing(DriveRoutes.ROOT + "/delta", TOPIC, this::delta));
  }

  /** The item that a match of {@link #BY_ID} names. */
  static Place byId(TenantState state, MatchResult path) {
    return byId(root(state, path), path.group(3));
  }

  private static Place byId(Place root, String id) {
    return id.equals("root")
        ? root
        : Refusal.found(root.andBelow().filter(it -> it.driveItem().id.equals(id)), id);
  }

  private Reply read(Call call, MatchResult path, Place place) {
    return Reply.json(200, toJson(call, DriveRoutes.library(state, path), place, true));
  }

  private Reply move(Call call, MatchResult path) {
    Place place = below(state, path);
    DriveItem item = place.driveItem();
    Refusal.unless(place.thing() instanceof DriveItem, "The root cannot be renamed or moved.");
    DriveItem from = requireNonNull(place.parent()).driveItem();
    JsonNode body = call.json();
    String to = body.has("parentReference") ? body.at("/parentReference/id").asText() : from.id;
    Refusal.unless(!to.equals("root"), "A move needs the root's own ID.");
    from.move(item, byId(root(state, path), to).driveItem(), body.path("name").asText(item.name));
    return read(call, path, byId(root(state, path), item.id));
  }

  /** No changes are tracked: the link that ends it lists everything again. */
  private Reply delta(Call call, MatchResult path) {
    SiteList library = DriveRoutes.library(state, path);
    boolean hierarchical = call.header("Prefer").contains("hierarchicalsharing");
    List<?> items =
        root(state, path)
            .andBelow()
            .map(
                place -> {
                  Map<String, Object> json = toJson(call, library, place, false);
                  if (!hierarchical || json.containsKey("root") || !place.inherits()) {
                    json.put("shared", sharedFacet(place));
                  }
                  return json;
                })
            .toList();
    ObjectNode page = Json.read(state.page(call, items, 200).body(), ObjectNode.class);
    if (!page.has("@odata.nextLink")) {
      page.put("@odata.deltaLink", call.url().resolve("delta?token=end").toString());
    }
    return Reply.json(200, page);
  }

  /** It is empty on what is shared with nobody. */
  private static Map<String, Object> sharedFacet(Place place) {
    return place.grants().keySet().stream().allMatch("Owners"::equals)
        ? Map.of()
        : Map.of("scope", "users");
  }

  private static Map<String, Object> toJson(
      Call call, SiteList library, Place place, boolean withPath) {
    DriveItem item = place.driveItem();
    Map<String, Object> json = new HashMap<>(item.toJson());
    Map<String, Object> reference = new HashMap<>(Map.of("driveId", library.driveId));
    json.put("parentReference", reference);
    if (item.equals(library.root)) {
      json.put("root", Map.of());
      return json;
    }
    Place parent = requireNonNull(place.parent());
    reference.put("id", parent.driveItem().id);
    if (withPath) {
      String below = parent.path().substring(library.title.length());
      reference.put(
          "path",
          "/drives/" + library.driveId + "/root:" + UrlEscapers.urlFragmentEscaper().escape(below));
    }
    if (call.parameter("$select").orElse("").contains("sharepointIds")) {
      String id = "" + Permissions.of(place.site()).idOf(item);
      json.put("sharepointIds", Map.of("listId", library.id, "listItemId", id));
    }
    return json;
  }

  /** The item at the fourth group's path, if any, below a match of {@link DriveRoutes#ITEM}. */
  static Place below(TenantState state, MatchResult path) {
    Place place = byId(state, path);
    for (String name :
        Splitter.on('/').omitEmptyStrings().split(Strings.nullToEmpty(path.group(4)))) {
      place = Refusal.found(place.children().filter(it -> it.name().equalsIgnoreCase(name)), name);
    }
    return place;
  }

  private static Place root(TenantState state, MatchResult path) {
    return Place.of(state.site(path.group(1)), DriveRoutes.library(state, path));
  }
}
