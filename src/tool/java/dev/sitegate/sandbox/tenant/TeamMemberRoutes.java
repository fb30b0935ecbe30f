package dev.sitegate.sandbox.tenant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Streams;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.stream.Stream;

/** A Team's own list of members, which is slow to lose someone who has left the group. */
final class TeamMemberRoutes implements Routes {
  private static final String MEMBERS = "/teams/([^/]+)/members";
  private static final Duration LAG = Duration.ofDays(1);

  private final TenantState state;

  TeamMemberRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.directory("GET", MEMBERS, "team", 1, this::list),
        Route.directory("DELETE", MEMBERS + "/([^/]+)", "team", 1, this::remove));
  }

  @Override
  public Map<String, Object> report(Group group) {
    return Map.of("teamMembers", members(group).map(User::mail).sorted().toList());
  }

  private Reply list(Call call, MatchResult path) {
    Group group = permitted(path);
    return state.page(call, members(group).map(user -> toJson(group, user)).toList(), 100);
  }

  private Reply remove(Call call, MatchResult path) {
    Group group = permitted(path);
    String id = path.group(2);
    User user = Refusal.found(members(group).filter(it -> membershipId(group, it).equals(id)), id);
    if (group.owners.contains(user)) {
      throw new Refusal(403, "Forbidden", "The app may not remove an owner of the team.");
    }
    group.members.remove(user);
    TeamRoutes.of(group.site).leavers.remove(user);
    return Reply.NO_CONTENT;
  }

  private Group permitted(MatchResult path) {
    if (state.teamMembersDenied) {
      throw new Refusal(403, "Forbidden", "Missing role permissions on the request.");
    }
    Group group = state.group(path.group(1));
    TeamRoutes.existing(group);
    return group;
  }

  private Stream<User> members(Group group) {
    TeamRoutes.Team team = TeamRoutes.of(group.site);
    Stream<User> lingering =
        team.leavers.entrySet().stream()
            .filter(left -> state.now().isBefore(left.getValue().plus(LAG)))
            .map(Map.Entry::getKey);
    return team.exists()
        ? Streams.concat(group.owners.stream(), group.members.stream(), lingering).distinct()
        : Stream.empty();
  }

  private static Map<String, Object> toJson(Group group, User user) {
    List<String> roles = user.isGuest() ? List.of("guest") : List.of();
    return Map.of(
        "@odata.type",
        "#microsoft.graph.aadUserConversationMember",
        "id",
        membershipId(group, user),
        "userId",
        user.id(),
        "roles",
        group.owners.contains(user) ? List.of("owner") : roles);
  }

  private static String membershipId(Group group, User user) {
    return Base64.getUrlEncoder().encodeToString((group.id + "##" + user.id()).getBytes(UTF_8));
  }
}
