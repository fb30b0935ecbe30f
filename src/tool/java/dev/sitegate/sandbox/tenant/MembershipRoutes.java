package dev.sitegate.sandbox.tenant;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;

/** The groups that a user is in. */
final class MembershipRoutes implements Routes {
  private static final String GROUPS =
      "/users/([^/]+)/transitiveMemberOf/microsoft\\.graph\\.group";

  private final TenantState state;

  MembershipRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(Route.directory("GET", GROUPS, "people", 2, this::count));
  }

  /** It gives the count and one page. As in Graph, only an advanced query may cast or filter. */
  private Reply count(Call call, MatchResult path) {
    Refusal.unless(
        call.header("ConsistencyLevel").equals("eventual")
            && call.parameter("$count").orElse("").equals("true"),
        "The specified filter to the reference property query is currently not supported.");
    User user = state.referencedUser(path.group(1));
    List<?> groups =
        state.groups.stream()
            .filter(group -> !group.deleted && group.members.contains(user))
            .filter(filter(call.parameter("$filter").orElse("")))
            .map(group -> Map.of("id", group.id))
            .toList();
    int top = call.parameter("$top").map(Integer::parseInt).orElse(100);
    return Reply.json(
        200, Map.of("@odata.count", groups.size(), "value", groups.stream().limit(top).toList()));
  }

  private static Predicate<Group> filter(String filter) {
    return switch (filter.replaceFirst("/any\\((\\w+):\\1 eq '(\\w+)'\\)$", " has $2")) {
      case "groupTypes has Unified" -> group -> group.profile.unified();
      case "resourceProvisioningOptions has Team" ->
          group -> !TeamRoutes.of(group.site).channels.isEmpty();
      default -> throw Refusal.badRequest("Invalid filter clause.");
    };
  }
}
