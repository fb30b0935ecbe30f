package dev.sitegate.sandbox.tenant;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;

/** Lists groups, and changes one that exists. */
final class GroupChangeRoutes implements Routes {
  private final TenantState state;

  GroupChangeRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.directory("GET", "/groups", "group", 1, this::list),
        Route.directory("PATCH", "/groups/([^/]+)", "group", 1, this::change));
  }

  @Override
  public Map<String, Object> report(Group group) {
    return Map.of("closed", group.isMarked("closed"));
  }

  private Reply list(Call call, MatchResult path) {
    if (!call.parameter("$filter").orElse("").equals("groupTypes/any(c:c eq 'Unified')")) {
      return new PermissionRoutes(state).groupsById(call);
    }
    boolean expanded = call.parameter("$expand").orElse("").equals("extensions");
    List<?> groups =
        state.groups.stream()
            .filter(group -> !group.deleted && group.profile.unified())
            .map(group -> expanded ? group.readWithExtensions() : group.toJson())
            .toList();
    return state.page(call, groups, 100);
  }

  private Reply change(Call call, MatchResult path) {
    Group group = state.group(path.group(1));
    JsonNode body = call.json();
    Group.Profile old = group.profile;
    String name = body.path("displayName").asText(old.displayName());
    String description =
        body.has("description") ? body.get("description").asText("") : old.description();
    Refusal.unless(!name.isBlank() && name.length() <= 256, "Invalid value for displayName.");
    Refusal.unless(description.length() <= 1024, "Invalid value for description.");
    String visibility = body.path("visibility").asText(old.visibility());
    Refusal.unless(
        !body.has("visibility") || visibility.matches("Public|Private"),
        "Invalid value for visibility.");
    Newcomers newcomers = Newcomers.boundIn(body, state);
    newcomers.checkAgainst(group);
    String key = body.path("uniqueName").asText(group.uniqueName);
    if (!key.equals(group.uniqueName)) {
      Refusal.unless(group.uniqueName.isEmpty(), "Property 'uniqueName' is immutable once set.");
      Refusal.unless(
          state.find(key).isEmpty(),
          "Another object with the same value for property uniqueName already exists.");
      group.uniqueName = key;
    }
    group.profile =
        new Group.Profile(
            name,
            description,
            body.path("mailNickname").asText(old.nickname()),
            old.visibility(),
            old.unified());
    group.setVisibility(visibility);
    newcomers.join(group);
    return Reply.NO_CONTENT;
  }
}
