package dev.sitegate.sandbox.tenant;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;

/** A site's properties in the tenant's admin API. */
final class AdminSiteRoutes implements Routes {
  // Not a capturing group, since no group goes by this ID.
  private static final String SITE = "/_api/SPO\\.Tenant/sites\\('[^']+'\\)";
  private static final String ROLE = "Sites.FullControl.All";
  private static final String SHARING = "SharingCapability";
  private static final String LABEL = "SensitivityLabel2";
  private static final String LOCK = "LockState";
  private static final List<String> LOCKS = List.of("Unlock", "ReadOnly", "NoAccess");

  /** SharePoint's numbers do not rise with openness. */
  private static final List<Integer> BY_OPENNESS = List.of(0, 3, 1, 2);

  private static final List<String> LEVELS = List.of("off", "guests", "anyone", "existingGuests");

  /** A group's site is born open to new and existing guests. */
  static final class Protection {
    final PendingChange pending = new PendingChange();
    int sharing = 1;
    String label = "";
    String lock = "Unlock";
    boolean archived;

    Optional<Reply> refusalOf(TenantRequest request) {
      if (archived) {
        return Optional.of(Reply.error(423, "notAllowed", "Access to this site has been blocked."));
      }
      return lock.equals("NoAccess") || (lock.equals("ReadOnly") && request.isWrite())
          ? Optional.of(Reply.error(403, "accessDenied", "Access denied"))
          : Optional.empty();
    }
  }

  private final TenantState state;

  AdminSiteRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.rest(Audience.ADMIN, "GET", SITE, "admin", ROLE, this::read),
        Route.rest(Audience.ADMIN, "PATCH", SITE, "admin", ROLE, this::change));
  }

  @Override
  public Map<String, Object> report(Group group) {
    Protection site = of(group.site);
    return Map.of(
        "sharing", LEVELS.get(site.sharing), "sensitivityLabel", site.label, "lock", site.lock);
  }

  static void checkLock(String lock) {
    Refusal.unless(LOCKS.contains(lock), "Invalid " + LOCK);
  }

  static Protection of(SiteContent site) {
    return site.part(Protection.class, Protection::new);
  }

  private Reply read(Call call, MatchResult path) {
    Protection site = site(path);
    site.pending.poll();
    int capped =
        Collections.min(
            List.of(site.sharing, state.sharingCap), Comparator.comparing(BY_OPENNESS::indexOf));
    return Reply.json(
        200,
        Json.MAPPER
            .createObjectNode()
            .put(SHARING, capped)
            .put("SiteDefined" + SHARING, site.sharing)
            .put(LOCK, site.lock)
            .put(LABEL, site.label.isEmpty() ? null : site.label));
  }

  private Reply change(Call call, MatchResult path) {
    Protection site = site(path);
    Refusal.unless(call.header("OData-Version").equals("4.0"), "The entry has no type name.");
    JsonNode body = call.json();
    int sharing = body.path(SHARING).asInt(site.sharing);
    Refusal.unless(sharing >= 0 && sharing < LEVELS.size(), "Invalid " + SHARING);
    checkLock(body.path(LOCK).asText(site.lock));
    state.defer(
        site.pending,
        () -> {
          site.sharing = body.path(SHARING).asInt(site.sharing);
          site.label = body.path(LABEL).asText(site.label);
          site.lock = body.path(LOCK).asText(site.lock);
        });
    return Reply.json(
        200, Map.of("HasTimedout", false, "IsComplete", false, "PollingInterval", 15_000));
  }

  private Protection site(MatchResult path) {
    String id = path.group().replaceAll(".*\\('|'\\)", "");
    Group group =
        Refusal.found(state.groups.stream().filter(it -> it.site.id.contains("," + id + ",")), id);
    return of(state.site(group.id));
  }
}
