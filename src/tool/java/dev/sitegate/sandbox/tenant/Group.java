package dev.sitegate.sandbox.tenant;

import com.google.common.base.Strings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A Microsoft 365 group and the site that comes with it. */
final class Group {
  private static final String MARKER = "dev.sitegate.finished";

  final String id = UUID.randomUUID().toString();
  final Instant created;
  final boolean handMade;
  final SiteContent site;
  final Set<User> owners = new LinkedHashSet<>();
  final Set<User> members = new LinkedHashSet<>();
  final List<Map<String, Object>> extensions = new ArrayList<>();

  /** Empty on a group that was made by hand. */
  String uniqueName;

  Profile profile;
  boolean deleted;

  private @Nullable List<Map<String, Object>> staleExtensions;

  record Profile(
      String displayName,
      String description,
      String nickname,
      String visibility,
      boolean unified) {}

  Group(String uniqueName, Profile profile, Instant created, SiteContent site) {
    this.uniqueName = uniqueName;
    this.handMade = uniqueName.isEmpty();
    this.profile = profile;
    this.created = created;
    this.site = site;
    Permissions.of(site).connectTo(id);
    Permissions.of(site).followVisibility(profile.visibility());
  }

  Set<User> people(String role) {
    return role.equals("owners") ? owners : members;
  }

  /** An owner's membership goes with the ownership. */
  void remove(String role, User user, Instant now) {
    if (people(role).remove(user)) {
      members.remove(user);
      TeamRoutes.of(site).noteLeaver(user, now);
    }
  }

  void setVisibility(String visibility) {
    if (!visibility.equals(profile.visibility())) {
      profile =
          new Profile(
              profile.displayName(),
              profile.description(),
              profile.nickname(),
              visibility,
              profile.unified());
      Permissions.of(site).followVisibility(visibility);
    }
  }

  /** Makes the next read show the extensions as they are now. */
  void lagExtensions() {
    staleExtensions = List.copyOf(extensions);
  }

  /** As {@link #toJson}, with the extensions if the read sees any. */
  Map<String, Object> readWithExtensions() {
    List<Map<String, Object>> seen = staleExtensions == null ? extensions : staleExtensions;
    staleExtensions = null;
    Map<String, Object> json = toJson();
    if (!seen.isEmpty()) {
      json.put("extensions", seen);
    }
    return json;
  }

  boolean hasExtension(String name) {
    return extensions.stream().anyMatch(extension -> name.equals(extension.get("id")));
  }

  /** Whether SiteGate's marker has this flag. */
  boolean isMarked(String flag) {
    return extensions.stream().anyMatch(it -> MARKER.equals(it.get("id")) && it.containsKey(flag));
  }

  Map<String, Object> toJson() {
    Map<String, Object> json = new HashMap<>();
    json.put("id", id);
    json.put("uniqueName", Strings.emptyToNull(uniqueName));
    json.put("displayName", profile.displayName());
    json.put("description", Strings.emptyToNull(profile.description()));
    json.put("mailNickname", profile.nickname());
    json.put("visibility", profile.visibility());
    return json;
  }

  SiteReport report(List<Routes> features) {
    Map<String, Object> more = new TreeMap<>();
    features.forEach(feature -> more.putAll(feature.report(this)));
    return new SiteReport(
        site.url,
        profile.displayName(),
        profile.description(),
        profile.visibility(),
        owners.stream().map(User::mail).toList(),
        members.stream().map(User::mail).toList(),
        site.lists.stream().map(list -> list.title).toList(),
        site.columnNames(),
        site.contentTypeNames(),
        site.libraries().flatMap(library -> library.root.folders(library.title)).toList(),
        site.libraries().flatMap(library -> library.root.files(library.title)).toList(),
        site.lists.stream().flatMap(SiteList::reportItems).toList(),
        site.pages.stream().map(page -> page.name).toList(),
        site.pages.stream().map(Page::report).toList(),
        hasExtension(MARKER) && !isMarked("unfinished"),
        more);
  }
}
