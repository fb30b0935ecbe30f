package dev.sitegate.sandbox.tenant;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** A Microsoft 365 group and the site that comes with it. */
final class Group {
  final String id = UUID.randomUUID().toString();
  final String uniqueName;
  final Profile profile;
  final Instant created;
  final SiteContent site;
  final Set<User> owners = new LinkedHashSet<>();
  final Set<User> members = new LinkedHashSet<>();
  final List<Map<String, Object>> extensions = new ArrayList<>();
  boolean deleted;

  record Profile(String displayName, String nickname, String visibility, boolean unified) {}

  Group(String uniqueName, Profile profile, Instant created, SiteContent site) {
    this.uniqueName = uniqueName;
    this.profile = profile;
    this.created = created;
    this.site = site;
  }

  Set<User> people(String role) {
    return role.equals("owners") ? owners : members;
  }

  boolean hasExtension(String name) {
    return extensions.stream().anyMatch(extension -> name.equals(extension.get("id")));
  }

  Map<String, Object> toJson() {
    return Map.of(
        "id", id,
        "uniqueName", uniqueName,
        "displayName", profile.displayName(),
        "mailNickname", profile.nickname(),
        "visibility", profile.visibility());
  }

  SiteReport report() {
    return new SiteReport(
        site.url,
        profile.displayName(),
        profile.visibility(),
        owners.stream().map(User::mail).toList(),
        members.stream().map(User::mail).toList(),
        site.lists.stream().map(SiteContent.SiteList::name).toList(),
        site.lists.stream().flatMap(list -> list.root().folderPaths()).toList(),
        List.of(),
        hasExtension("dev.sitegate.finished"));
  }
}
