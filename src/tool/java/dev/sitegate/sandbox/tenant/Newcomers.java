package dev.sitegate.sandbox.tenant;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Set;

/** The people whom one request adds to a group: all of them, or nobody. */
record Newcomers(List<User> owners, List<User> members) {
  static Newcomers boundIn(JsonNode body, TenantState state) {
    Refusal.unless(
        body.path("owners@odata.bind").size() + body.path("members@odata.bind").size() <= 20,
        "A request can add at most 20 links.");
    return new Newcomers(bound(body, "owners", state), bound(body, "members", state));
  }

  static Newcomers one(String role, String reference, TenantState state) {
    List<User> user = List.of(admissible(reference, state));
    return role.equals("owners") ? new Newcomers(user, List.of()) : new Newcomers(List.of(), user);
  }

  void checkAgainst(Group group) {
    checkAbsent(group, "owners", owners);
    checkAbsent(group, "members", members);
    Refusal.unless(
        owners.isEmpty() || group.owners.size() + owners.size() <= 100,
        "A group can have at most 100 owners.");
  }

  void join(Group group) {
    checkAgainst(group);
    group.owners.addAll(owners);
    group.members.addAll(members);
  }

  private static void checkAbsent(Group group, String role, List<User> users) {
    Refusal.unless(
        users.stream().noneMatch(group.people(role)::contains),
        "One or more added object references already exist for the following modified properties: '%s'."
            .formatted(role));
  }

  private static List<User> bound(JsonNode body, String role, TenantState state) {
    JsonNode links = body.path(role + "@odata.bind");
    List<User> users = Streams.stream(links).map(link -> admissible(link.asText(), state)).toList();
    Refusal.unless(links.isMissingNode() || !users.isEmpty(), "The list of " + role + " is empty.");
    Refusal.unless(Set.copyOf(users).size() == users.size(), "Request contains duplicate values.");
    return users;
  }

  private static User admissible(String reference, TenantState state) {
    User user = state.referencedUser(reference);
    if (state.guestsBarred && user.isGuest()) {
      throw new Refusal(
          403, "Authorization_RequestDenied", "Insufficient privileges to complete the operation.");
    }
    return user;
  }
}
