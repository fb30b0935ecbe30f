package dev.sitegate.sandbox.tenant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;

/** Groups, their open extensions, and the directory's recycle bin. */
final class GroupRoutes implements Routes {
  private static final String BY_NAME = "/groups\\(uniqueName='([^']+)'\\)";
  private static final CharMatcher NICKNAME =
      CharMatcher.inRange('!', '~').and(CharMatcher.noneOf("@()\\[]\";:<>,."));

  private final TenantState state;

  GroupRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.directory("GET", BY_NAME, "group", 1, this::get),
        Route.directory("PATCH", BY_NAME, "group", 1, this::upsert),
        Route.directory("GET", "/groups/([^/]+)", "extensions", 1, this::get),
        Route.directory("POST", "/groups/([^/]+)/extensions", "extensions", 1, this::extend),
        Route.directory(
            "PATCH", "/groups/([^/]+)/extensions/([^/]+)", "extensions", 1, this::replaceExtension),
        Route.directory(
            "GET",
            "/directory/deletedItems/(?:microsoft\\.)?graph\\.group",
            "group",
            1,
            this::deleted));
  }

  private Reply get(Call call, MatchResult path) {
    Group group = state.group(path.group(1));
    boolean expanded =
        call.parameter("$expand").orElse("").startsWith("extensions")
            && call.parameter("$select").isPresent();
    return Reply.json(200, expanded ? group.readWithExtensions() : group.toJson());
  }

  private Reply upsert(Call call, MatchResult path) {
    String uniqueName = path.group(1);
    JsonNode body = call.json();
    Newcomers newcomers = Newcomers.boundIn(body, state);

    Optional<Group> existing = state.find(uniqueName);
    if (existing.isPresent() && !existing.get().deleted) {
      newcomers.join(existing.get());
      return Reply.NO_CONTENT;
    }
    if (!call.header("Prefer").contains("create-if-missing")) {
      throw Refusal.notFound(uniqueName);
    }
    Group.Profile profile = profile(body);
    if (existing.isPresent()) {
      return conflict("uniqueName");
    }
    if (!state.takenNicknames.add(profile.nickname().toLowerCase(Locale.ROOT))) {
      return conflict("mailNickname");
    }
    Group group = state.addGroup(uniqueName, profile);
    LookRoutes.takeOptions(group.site, body.path("creationOptions"));
    newcomers.join(group);
    return Reply.json(201, group.toJson());
  }

  private static Group.Profile profile(JsonNode body) {
    String name = body.path("displayName").asText();
    String nickname = body.path("mailNickname").asText();
    valid("displayName", !name.isBlank() && name.length() <= 256);
    valid("description", body.path("description").asText().length() <= 1024);
    valid(
        "mailNickname",
        !nickname.isEmpty() && nickname.length() <= 64 && NICKNAME.matchesAllOf(nickname));
    valid("mailEnabled", body.path("mailEnabled").isBoolean());
    valid("securityEnabled", body.path("securityEnabled").isBoolean());
    boolean unified = body.path("groupTypes").path(0).asText().equals("Unified");
    return new Group.Profile(
        name,
        body.path("description").asText(),
        nickname,
        body.path("visibility").asText("Public"),
        unified);
  }

  private static void valid(String property, boolean valid) {
    Refusal.unless(
        valid, "Invalid value specified for property '" + property + "' of resource 'Group'.");
  }

  private static Reply conflict(String property) {
    String message =
        "Another object with the same value for property " + property + " already exists.";
    List<?> details =
        List.of(Map.of("code", "ObjectConflict", "message", message, "target", property));
    return Reply.json(
        400,
        Map.of(
            "error", Map.of("code", "Request_BadRequest", "message", message, "details", details)));
  }

  private Reply extend(Call call, MatchResult path) {
    Group group = state.group(path.group(1));
    JsonNode body = call.json();
    String name = body.path("extensionName").asText();
    Refusal.unless(
        !name.isEmpty() && body.path("@odata.type").asText().endsWith("graph.openTypeExtension"),
        "An open extension needs its type and an extensionName.");
    Refusal.unless(!group.hasExtension(name), "An extension already exists with given id.");
    Refusal.unless(group.extensions.size() < 2, "An app can add two extensions to a resource.");
    Map<String, Object> extension = extension(name, body);
    toWrite(group).add(extension);
    return Reply.json(201, extension);
  }

  /** On a directory object, a property that the request leaves out is removed. */
  private Reply replaceExtension(Call call, MatchResult path) {
    Group group = state.group(path.group(1));
    String name = path.group(2);
    Map<String, Object> old =
        Refusal.found(group.extensions.stream().filter(it -> name.equals(it.get("id"))), name);
    Map<String, Object> extension = extension(name, call.json());
    toWrite(group).set(group.extensions.indexOf(old), extension);
    return Reply.NO_CONTENT;
  }

  private List<Map<String, Object>> toWrite(Group group) {
    if (state.extensionsLag) {
      group.lagExtensions();
    }
    return group.extensions;
  }

  private static Map<String, Object> extension(String name, JsonNode body) {
    Refusal.unless(
        body.toString().getBytes(UTF_8).length <= 2048, "An extension holds up to 2 KB.");
    Map<String, Object> extension = new HashMap<>(Map.of("id", name));
    body.properties().forEach(property -> extension.put(property.getKey(), property.getValue()));
    return extension;
  }

  private Reply deleted(Call call, MatchResult path) {
    return state.page(
        call,
        state.groups.stream().filter(group -> group.deleted).map(Group::toJson).toList(),
        100);
  }
}
