package dev.sitegate.sandbox.tenant;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;

/** Role assignments on a site, its lists and their items, in SharePoint's own API. */
final class PermissionRoutes implements Routes {
  static final String SP_EXCEPTION = "-2146232832, Microsoft.SharePoint.SPException";

  private static final String TOPIC = "permissions";
  private static final String READ = "Sites.Read.All";
  private static final String FLAG = "HasUniqueRoleAssignments";
  private static final String ITEM = "/items\\((\\d{1,9})\\)";
  private static final String PLACE = "/_api/web(?:/lists\\(guid'([^']+)'\\)(?:" + ITEM + ")?)?";
  private static final String ROLE =
      "roleassignment\\(principalid=(\\d{1,9}), ?roledefid=(\\d{1,10})\\)";

  private final TenantState state;

  PermissionRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        rest("POST", "/_api/web/EnsureUser", this::ensureUser),
        Route.site("GET", "/_api/web/lists", TOPIC, READ, this::lists),
        Route.site("GET", ViewRoutes.LIST + "/items", TOPIC, READ, this::items),
        Route.site("GET", ViewRoutes.LIST + ITEM, TOPIC, READ, this::flag),
        rest("GET", PLACE + "/roleassignments", this::assignments),
        rest(
            "POST",
            PLACE + "/breakroleinheritance\\(copyRoleAssignments=(\\w+), ?clearSubscopes=false\\)",
            this::breakInheritance),
        rest("POST", PLACE + "/roleassignments/add" + ROLE, this::assign),
        rest("POST", PLACE + "/roleassignments/remove" + ROLE, this::unassign));
  }

  @Override
  public Map<String, Object> report(Group group) {
    return new AccessReport(state, group).keys();
  }

  static Route rest(String method, String path, BiFunction<Call, MatchResult, Reply> handler) {
    return Route.site(method, path, TOPIC, "Sites.FullControl.All", handler);
  }

  Reply groupsById(Call call) {
    String filter = call.parameter("$filter").orElse("").toLowerCase(Locale.ROOT);
    Refusal.unless(
        filter.matches("id in \\(('[0-9a-f-]{36}',?){1,15}\\)"), "Invalid filter clause.");
    return state.page(
        call, state.otherGroups.stream().filter(it -> filter.contains(it.id())).toList(), 100);
  }

  private Reply ensureUser(Call call, MatchResult path) {
    String login = call.json().path("logonName").asText();
    return Reply.json(
        200, new Principal(state, state.site(path.group(1)), login).resolved().toJson());
  }

  private Reply lists(Call call, MatchResult path) {
    SiteContent site = state.site(path.group(1));
    List<?> lists =
        site.lists.stream()
            .map(
                list ->
                    Map.of(
                        "Id",
                        list.id,
                        "Title",
                        list.title,
                        "Hidden",
                        false,
                        "BaseType",
                        list.library ? 1 : 0,
                        FLAG,
                        !Place.of(site, list).inherits()))
            .toList();
    return state.page(call, lists, 5000);
  }

  private Reply items(Call call, MatchResult path) {
    SiteContent site = state.site(path.group(1));
    List<?> items =
        Place.of(site, site.list(path.group(2)))
            .below()
            .map(
                item ->
                    Map.of(
                        "Id",
                        item.isListItem()
                            ? Integer.parseInt(item.name())
                            : Permissions.of(site).idOf(item.driveItem()),
                        FLAG,
                        !item.inherits()))
            .toList();
    return state.page(call, items, 100);
  }

  private Reply flag(Call call, MatchResult path) {
    return Reply.json(200, Map.of(FLAG, !place(path).inherits()));
  }

  private Reply assignments(Call call, MatchResult path) {
    Place place = place(path);
    String expand = call.parameter("$expand").orElse("");
    List<?> all =
        withPassages(place).entrySet().stream()
            .map(
                grant -> {
                  Principal holder = new Principal(state, place.site(), grant.getKey());
                  Map<String, Object> json = new LinkedHashMap<>();
                  json.put("Member", holder.toJson());
                  json.put(
                      "RoleDefinitionBindings",
                      grant.getValue().stream().map(PermissionRoutes::binding).toList());
                  json.keySet().removeIf(key -> !expand.contains(key));
                  json.put("PrincipalId", holder.id());
                  return json;
                })
            .toList();
    return state.page(call, all, 100);
  }

  /** SharePoint gives Limited Access to whoever holds a grant only on something further in. */
  private static Map<String, Set<String>> withPassages(Place place) {
    Map<String, Set<String>> grants = new LinkedHashMap<>(place.grants());
    if (!place.inherits()) {
      place
          .below()
          .filter(inner -> !inner.inherits())
          .flatMap(inner -> inner.grants().keySet().stream())
          .forEach(login -> grants.putIfAbsent(login, Set.of(Permissions.PASSAGE)));
    }
    return grants;
  }

  private Reply breakInheritance(Call call, MatchResult path) {
    place(path).breakInheritance(Boolean.parseBoolean(path.group(4)));
    return Reply.VOID;
  }

  private Reply assign(Call call, MatchResult path) {
    uniquePlace(path).share(login(path), level(path));
    return Reply.VOID;
  }

  private Reply unassign(Call call, MatchResult path) {
    Map<String, Set<String>> grants = uniquePlace(path).grants();
    String level = level(path);
    grants.computeIfPresent(
        login(path), (login, levels) -> levels.remove(level) && levels.isEmpty() ? null : levels);
    return Reply.VOID;
  }

  private Place uniquePlace(MatchResult path) {
    Place place = place(path);
    if (place.inherits()) {
      throw new Refusal(
          400,
          SP_EXCEPTION,
          "This operation is not allowed on an object that inherits permissions.");
    }
    return place;
  }

  private Place place(MatchResult path) {
    SiteContent site = state.site(path.group(1));
    Place scope = path.group(2) == null ? Place.of(site) : Place.of(site, site.list(path.group(2)));
    String id = path.group(3);
    return id == null ? scope : Refusal.found(scope.below().filter(item -> hasId(item, id)), id);
  }

  /** It gives out no ID, since those go in the order in which they are asked for. */
  private static boolean hasId(Place item, String id) {
    if (item.isListItem()) {
      return item.name().equals(id);
    }
    List<DriveItem> known = Permissions.of(item.site()).items;
    int index = Integer.parseInt(id) - 1;
    return index >= 0 && index < known.size() && known.get(index).equals(item.driveItem());
  }

  private String login(MatchResult path) {
    List<String> principals = Permissions.of(state.site(path.group(1))).principals;
    int id = Integer.parseInt(path.group(4));
    Refusal.unless(id < principals.size(), "Can not find the principal.");
    return principals.get(id);
  }

  private static String level(MatchResult path) {
    long index = Long.parseLong(path.group(5)) - Permissions.FIRST_LEVEL_ID;
    Refusal.unless(index >= 0 && index < Permissions.LEVELS.size(), "Cannot find the level.");
    return Permissions.LEVELS.get((int) index);
  }

  private static Map<String, Object> binding(String level) {
    int index = Permissions.LEVELS.indexOf(level);
    return Map.of(
        "Id", Permissions.FIRST_LEVEL_ID + index, "Name", level, "RoleTypeKind", index + 1);
  }
}
