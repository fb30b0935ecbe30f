package dev.sitegate.azure.graph;

import dev.sitegate.Finding;
import dev.sitegate.site.JsonApi;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What Microsoft lets one person be in. A default owner is a member too, and joins site after site.
 */
enum OwnerLimit {
  TEAMS("teams", 1_000, "resourceProvisioningOptions/any(o:o eq 'Team')"),
  GROUPS("Microsoft 365 groups", 7_000, "groupTypes/any(t:t eq 'Unified')");

  private static final int WARN_AT_PERCENT = 80;

  private final String noun;
  private final int most;
  private final String filter;

  OwnerLimit(String noun, int most, String filter) {
    this.noun = noun;
    this.most = most;
    this.filter = filter;
  }

  /** Empty while the owner is well below the limit. */
  Optional<Finding> warning(JsonApi graph, String address, String userId) {
    int count = count(graph, userId);
    return count < most * WARN_AT_PERCENT / 100
        ? Optional.empty()
        : Optional.of(
            Finding.warning(
                GraphProbe.OWNER_LIMITS,
                String.format(
                    Locale.ROOT,
                    "%s is in %,d %s, and one person can be in %,d",
                    address,
                    count,
                    noun,
                    most),
                "put someone else in SITEGATE_DEFAULT_OWNERS, or name owners in the messages"));
  }

  /**
   * User.Read.All allows this route. memberOf and joinedTeams would each take a further permission.
   */
  private int count(JsonApi graph, String userId) {
    String path =
        "/users/%s/transitiveMemberOf/microsoft.graph.group?$count=true&$top=1&$select=id&$filter=%s"
            .formatted(userId, JsonApi.escape(filter));
    return graph
        .send("GET", graph.url(path), Map.of("ConsistencyLevel", "eventual"), new byte[0])
        .required("@odata.count")
        .asInt();
  }
}
