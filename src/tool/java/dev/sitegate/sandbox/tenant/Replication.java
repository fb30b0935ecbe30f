package dev.sitegate.sandbox.tenant;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a new group and its site answer while word of them is still spreading. */
final class Replication {
  private static final Mishap UNKNOWN_REFERENCE =
      new Mishap.Worded(
          400,
          "Request_BadRequest",
          "The source resource object or one of the objects being referenced don't exist.");
  private static final Mishap DENIED = new Mishap.Worded(403, "accessDenied", "Access denied");

  private final TenantState state;
  private final InstantSource clock;
  private final Duration lag;
  private final Map<Group, Instant> takesPeopleAfter = new HashMap<>();
  private final Set<String> denied = new HashSet<>();

  Replication(TenantState state, Duration minute, InstantSource clock) {
    this.state = state;
    this.clock = clock;
    lag = minute.dividedBy(2);
  }

  /**
   * Both run from the first request that they can strike, so that no build is too slow for them.
   */
  Optional<Mishap> next(Group group, Call call, Route route) {
    TenantRequest request = call.summary();
    if (request.path().endsWith("/$ref") || bindsPeople(call)) {
      Instant now = clock.instant();
      Instant ready = takesPeopleAfter.computeIfAbsent(group, first -> now.plus(lag));
      return now.isAfter(ready) ? Optional.empty() : Optional.of(UNKNOWN_REFERENCE);
    }
    // The site's first read is denied, and so is its first write.
    return !route.directory() && state.hasSite(group) && denied.add(group.id + request.isWrite())
        ? Optional.of(DENIED)
        : Optional.empty();
  }

  private static boolean bindsPeople(Call call) {
    return call.summary().path().matches("/groups/[^/]+")
        && new String(call.bytes(), UTF_8).contains("@odata.bind");
  }
}
