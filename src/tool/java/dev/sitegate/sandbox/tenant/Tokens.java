package dev.sitegate.sandbox.tenant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sitegate.Json;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Issues the app's tokens, and checks each request's. Guarded by the state's lock. */
final class Tokens {
  private static final List<String> GRAPH_ROLES =
      List.of(
          "Group.ReadWrite.All",
          "User.Read.All",
          "Sites.Manage.All",
          "Sites.ReadWrite.All",
          "TeamMember.ReadWriteNonOwnerRole.All");

  /** Each allows all that those before it do. */
  private static final List<String> SHAREPOINT_ROLES =
      List.of("Sites.Read.All", "Sites.ReadWrite.All", "Sites.Manage.All", "Sites.FullControl.All");

  /** SharePoint's own ID, as an audience, stands for all of a tenant's hosts. */
  private static final String ALL_OF_SHAREPOINT = "00000003-0000-0ff1-ce00-000000000000";

  private record Claims(String aud, List<String> roles) {}

  private final Map<String, Claims> issued = new HashMap<>();
  final String graph = issue(new Claims("https://" + Audience.GRAPH.host, GRAPH_ROLES));

  /** What tokens for SharePoint get from now on. */
  List<String> sharePointRoles = List.of("Sites.FullControl.All");

  String forAllOfSharePoint() {
    return issue(new Claims(ALL_OF_SHAREPOINT, sharePointRoles));
  }

  String of(Audience audience) {
    return audience == Audience.GRAPH
        ? graph
        : issue(new Claims("https://" + audience.host, sharePointRoles));
  }

  /** The refusal, unless the token is for this audience and, for SharePoint, has the role. */
  Optional<Reply> check(Call call, Optional<String> role) {
    String token = call.header("Authorization").replaceFirst("^Bearer |.*", "");
    if (call.audience() == Audience.GRAPH) {
      return token.equals(graph)
          ? Optional.empty()
          : Optional.of(
              Reply.error(401, "InvalidAuthenticationToken", "Access token validation failure."));
    }
    Claims claims = issued.get(token);
    if (claims == null
        || !Set.of(ALL_OF_SHAREPOINT, "https://" + call.audience().host).contains(claims.aud())) {
      return Optional.of(
          Reply.json(401, Map.of("error_description", "Invalid issuer or signature.")));
    }
    if (claims.roles().isEmpty()) {
      return Optional.of(
          new Reply(401, Map.of("Content-Type", "text/plain"), "Unsupported app only token."));
    }
    return role.filter(needed -> claims.roles().stream().noneMatch(held -> allows(held, needed)))
        .map(
            lacking ->
                Reply.error(
                    403, "-2147024891, System.UnauthorizedAccessException", "Access denied."));
  }

  private static boolean allows(String held, String needed) {
    return held.equals(needed)
        || (SHAREPOINT_ROLES.contains(needed)
            && SHAREPOINT_ROLES.indexOf(held) > SHAREPOINT_ROLES.indexOf(needed));
  }

  /** Shaped like an app's token from Microsoft Entra, with a random text for its signature. */
  private String issue(Claims claims) {
    String token =
        Stream.of(
                Json.write(Map.of("typ", "JWT", "alg", "RS256")),
                Json.write(claims),
                UUID.randomUUID().toString())
            .map(
                part ->
                    Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
            .collect(joining("."));
    issued.put(token, claims);
    return token;
  }
}
