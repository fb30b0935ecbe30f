package dev.sitegate.site.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import dev.sitegate.site.GraphError;
import dev.sitegate.site.JsonApi;
import dev.sitegate.site.Permission;
import dev.sitegate.site.StepContext;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A Team's own list of members, which may keep someone for a day after they have left the group.
 */
final class TeamMembers {
  private final StepContext context;
  private final Supplier<Map<String, JsonNode>> byUserId = Suppliers.memoize(this::list);

  TeamMembers(StepContext context) {
    this.context = context;
  }

  /** It does nothing if there is no Team. */
  void remove(String userId) {
    JsonNode member = byUserId.get().get(userId);
    if (member != null) {
      try {
        context.graph().delete(path() + "/" + JsonApi.escape(member.required("id").asText()));
      } catch (GraphError e) {
        warnIfRefused(e);
      }
    }
  }

  private Map<String, JsonNode> list() {
    try {
      context.graph().get(context.groupPath() + "/team");
    } catch (GraphError e) {
      // A tenant with no licence for Teams answers 403.
      if (e.failure().hasStatus(404) || e.failure().hasStatus(403)) {
        return Map.of();
      }
      throw e;
    }
    try {
      return context.graph().allBy("userId", path() + "?$top=999");
    } catch (GraphError e) {
      warnIfRefused(e);
      return Map.of();
    }
  }

  /** Leaving the group must not wait on Teams' consent. */
  private void warnIfRefused(GraphError e) {
    if (e.failure().hasStatus(403) || e.failure().hasStatus(400)) {
      context.warn(
          "Teams refused, so those who were removed may keep the Team for a day: check that the app's identity has "
              + Permission.inWords(List.of(Permission.TEAM_MEMBERS)));
    } else if (!e.failure().hasStatus(404)) {
      throw e;
    }
  }

  private String path() {
    return "/teams/" + context.site().groupId() + "/members";
  }
}
