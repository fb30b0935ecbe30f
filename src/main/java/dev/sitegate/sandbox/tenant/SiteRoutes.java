package dev.sitegate.sandbox.tenant;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.sitegate.sandbox.tenant.SiteContent.Item;
import dev.sitegate.sandbox.tenant.SiteContent.SiteList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Sites, their libraries and their folders. */
final class SiteRoutes {
  private static final String SITE = "/sites/([^/]+)";
  private static final String CHILDREN = "/drives/([^/]+)(?:/items)?/root(?::/(.+):)?/children";
  private static final Pattern ILLEGAL_NAME = Pattern.compile("[\"/\\\\*<>?:|#%]|^[~ ]|[. ]$|^$");
  private static final int PAGE = 200;

  private final TenantState state;

  SiteRoutes(TenantState state) {
    this.state = state;
  }

  List<Route> routes() {
    return List.of(
        Route.read("/groups/([^/]+)/sites/root", "site", this::site),
        Route.read(SITE + "/drive", "content", this::defaultDrive),
        Route.listing(SITE + "/drives", "content", this::drives),
        Route.write("POST", SITE + "/lists", "content", this::createList),
        Route.listing(CHILDREN, "content", this::children),
        Route.write("POST", CHILDREN, "content", this::createFolder));
  }

  private Reply site(Call call, MatchResult path) {
    SiteContent site = state.site(path.group(1));
    return Reply.json(200, Map.of("id", site.id, "webUrl", site.url));
  }

  private Reply defaultDrive(Call call, MatchResult path) {
    return Reply.json(200, drive(state.site(path.group(1)).defaultLibrary()));
  }

  private Reply drives(Call call, MatchResult path) {
    return state.page(
        call, state.site(path.group(1)).libraries().map(SiteRoutes::drive).toList(), PAGE);
  }

  /** Graph does not say what a repeated create does, so here it does the worst: it duplicates. */
  private Reply createList(Call call, MatchResult path) {
    JsonNode body = call.json();
    String name = body.path("displayName").asText();
    Refusal.unless(!name.isBlank(), "A list needs a displayName.");
    boolean library = body.path("list").path("template").asText().equals("documentLibrary");
    SiteList list = state.site(path.group(1)).addList(name, library);
    return Reply.json(201, Map.of("id", list.id(), "displayName", name));
  }

  private Reply children(Call call, MatchResult path) {
    return state.page(call, parent(path).children().stream().map(SiteRoutes::item).toList(), PAGE);
  }

  private Reply createFolder(Call call, MatchResult path) {
    Item parent = parent(path);
    JsonNode body = call.json();
    String wanted = body.path("name").asText();
    Refusal.unless(body.has("folder"), "An item needs a folder or file facet.");
    Refusal.unless(!ILLEGAL_NAME.matcher(wanted).find(), "The name has illegal characters.");
    boolean rename = body.path("@microsoft.graph.conflictBehavior").asText().equals("rename");
    String name = wanted;
    for (int suffix = 1; parent.child(name).isPresent(); suffix++) {
      if (!rename) {
        throw new Refusal(409, "nameAlreadyExists", "Name already exists");
      }
      name = wanted + " " + suffix;
    }
    Item folder = new Item(name, true);
    parent.children().add(folder);
    return Reply.json(201, item(folder));
  }

  private Item parent(MatchResult path) {
    String driveId = path.group(1);
    Item item =
        state
            .site(driveId)
            .libraries()
            .filter(library -> library.id().equals(driveId))
            .findAny()
            .orElseThrow(() -> Refusal.notFound(driveId))
            .root();
    for (String name :
        Splitter.on('/').omitEmptyStrings().split(Strings.nullToEmpty(path.group(2)))) {
      item = item.child(name).filter(Item::folder).orElseThrow(() -> Refusal.notFound(name));
    }
    return item;
  }

  private static Map<String, Object> drive(SiteList library) {
    return Map.of("id", library.id(), "name", library.name(), "driveType", "documentLibrary");
  }

  private static Map<String, Object> item(Item item) {
    return item.folder()
        ? Map.of("name", item.name(), "folder", Map.of("childCount", item.children().size()))
        : Map.of("name", item.name(), "file", Map.of());
  }
}
