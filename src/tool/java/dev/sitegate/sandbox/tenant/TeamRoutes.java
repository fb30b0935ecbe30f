package dev.sitegate.sandbox.tenant;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A group's Team and its channels. They spend nothing of SharePoint's budget. */
final class TeamRoutes implements Routes {
  private static final String TEAM = "/groups/([^/]+)/team";
  private static final String CHANNELS = "/teams/([^/]+)/channels";
  private static final String OPERATION = "/teams\\('([^']+)'\\)/operations\\('([^']+)'\\)";
  private static final Pattern ILLEGAL =
      Pattern.compile("[~#%&*{}+/\\\\:<>?|'\",]|\\.\\.|^[_.]|\\.$|^$|.{51}");

  static final class Channel {
    final String id = "19:" + UUID.randomUUID().toString().replace("-", "") + "@thread.tacv2";
    String name;
    String description;

    Channel(String name, String description) {
      this.name = name;
      this.description = description;
    }

    Map<String, Object> toJson() {
      return Map.of(
          "id", id, "displayName", name, "description", description, "membershipType", "standard");
    }
  }

  /** It exists once it has a channel. */
  static final class Team {
    final List<Channel> channels = new ArrayList<>();
    final List<String> deleted = new ArrayList<>();
    final Map<User, Instant> leavers = new LinkedHashMap<>();
    final Set<String> operations = new HashSet<>();
    final PendingChange archiving = new PendingChange();
    boolean archived;

    boolean exists() {
      return !channels.isEmpty();
    }

    Channel channel(String name) {
      return Refusal.found(channels.stream().filter(it -> it.name.equals(name)), name);
    }

    Channel add(String name, String description) {
      checkFree(name);
      Channel channel = new Channel(name, description);
      channels.add(channel);
      return channel;
    }

    void change(Channel channel, String name, String description) {
      if (!name.equalsIgnoreCase(channel.name)) {
        Refusal.unless(!channel.equals(channels.get(0)), "General channel cannot be patched.");
        checkFree(name);
      }
      channel.name = name;
      channel.description = description;
    }

    private void checkFree(String name) {
      Refusal.unless(!ILLEGAL.matcher(name).find(), "The channel's name is invalid.");
      if (Stream.concat(channels.stream().map(it -> it.name), deleted.stream())
          .anyMatch(name::equalsIgnoreCase)) {
        throw new Refusal(400, "BadRequest", "Channel name already existed, please use other name");
      }
    }

    void noteLeaver(User user, Instant now) {
      if (exists()) {
        leavers.put(user, now);
      }
    }
  }

  private final TenantState state;

  TeamRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.directory("GET", TEAM, "team", 1, this::read),
        Route.directory("PUT", TEAM, "team", 1, this::create),
        Route.directory("POST", "/teams/([^/]+)/(un)?archive", "team", 1, this::archive),
        Route.directory("GET", OPERATION, "team", 1, this::operation),
        Route.directory("GET", CHANNELS, "team", 1, this::channels),
        Route.directory("POST", CHANNELS, "team", 1, this::addChannel),
        Route.directory("PATCH", CHANNELS + "/([^/]+)", "team", 1, this::changeChannel));
  }

  @Override
  public Map<String, Object> report(Group group) {
    return Map.of(
        "channels",
        of(group.site).channels.stream().map(it -> it.name).toList(),
        "teamArchived",
        of(group.site).archived);
  }

  static Team of(SiteContent site) {
    return site.part(Team.class, Team::new);
  }

  private Reply read(Call call, MatchResult path) {
    return Reply.json(200, Map.of("id", path.group(1), "isArchived", existing(path).archived));
  }

  private Reply archive(Call call, MatchResult path) {
    Refusal.unless(
        !call.json().path("shouldSetSpoSiteReadOnlyForMembers").asBoolean(),
        "shouldSetSpoSiteReadOnlyForMembers is not supported in the application context.");
    Team team = existing(path);
    boolean archived = path.group(2) == null;
    state.defer(team.archiving, () -> team.archived = archived);
    String id = UUID.randomUUID().toString();
    team.operations.add(id);
    return new Reply(
        202, Map.of("Location", "/teams('%s')/operations('%s')".formatted(path.group(1), id)), "");
  }

  private Reply operation(Call call, MatchResult path) {
    Team team = existing(path);
    if (!team.operations.contains(path.group(2))) {
      throw Refusal.notFound(path.group(2));
    }
    return Reply.json(
        200,
        Map.of("id", path.group(2), "status", team.archiving.poll() ? "succeeded" : "inProgress"));
  }

  private Reply create(Call call, MatchResult path) {
    Group group = state.group(path.group(1));
    if (!state.isKnownToTeams(group)) {
      throw noTeam(group.id);
    }
    Refusal.unless(call.json().isObject(), "The request needs a team as its body.");
    Refusal.unless(!group.owners.isEmpty(), "The group must have one or more owners.");
    Team team = of(group.site);
    if (team.exists()) {
      throw new Refusal(409, "Conflict", "The group is already provisioned.");
    }
    team.add("General", "");
    return Reply.json(201, Map.of("id", group.id));
  }

  private Reply channels(Call call, MatchResult path) {
    return state.page(call, existing(path).channels.stream().map(Channel::toJson).toList(), 200);
  }

  private Reply addChannel(Call call, MatchResult path) {
    JsonNode body = call.json();
    return Reply.json(
        201,
        existing(path)
            .add(body.path("displayName").asText(), body.path("description").asText(""))
            .toJson());
  }

  private Reply changeChannel(Call call, MatchResult path) {
    Team team = existing(path);
    String id = path.group(2);
    Channel channel = Refusal.found(team.channels.stream().filter(it -> it.id.equals(id)), id);
    JsonNode body = call.json();
    team.change(
        channel,
        body.path("displayName").asText(channel.name),
        body.path("description").asText(channel.description));
    return Reply.NO_CONTENT;
  }

  private Team existing(MatchResult path) {
    return existing(state.group(path.group(1)));
  }

  static Team existing(Group group) {
    Team team = of(group.site);
    if (!team.exists()) {
      throw noTeam(group.id);
    }
    return team;
  }

  private static Refusal noTeam(String id) {
    return new Refusal(404, "NotFound", "No team found with Group Id " + id);
  }
}
