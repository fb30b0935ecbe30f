package dev.sitegate.azure.durable;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.microsoft.durabletask.OrchestrationStatusQuery;
import com.microsoft.durabletask.OrchestrationStatusQueryResult;
import dev.sitegate.diagnostics.Observation;
import dev.sitegate.gate.Run;
import dev.sitegate.message.CustomerId;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Looks for a trial's build as the gate looks for active ones: by prefix, page after page. */
final class PagingTrial {
  private static final int MAX_PAGES = 100;

  private PagingTrial() {}

  static Map<String, Observation> observe(
      Run run, Function<OrchestrationStatusQuery, OrchestrationStatusQueryResult> durable) {
    // Small pages and a narrow filter are the likeliest to draw an empty page.
    OrchestrationStatusQuery query =
        new OrchestrationStatusQuery()
            .setInstanceIdPrefix(CustomerId.INSTANCE_PREFIX)
            .setCreatedTimeFrom(run.createdAt().minusSeconds(1))
            .setCreatedTimeTo(run.createdAt().plusSeconds(1))
            .setMaxInstanceCount(1);
    String wanted = run.ticket().customerId().instanceId();
    Set<String> tokens = new HashSet<>();
    boolean found = false;
    int empty = 0;
    for (int pages = 1; pages <= MAX_PAGES; pages++) {
      OrchestrationStatusQueryResult page = durable.apply(query);
      found |=
          page.getOrchestrationState().stream().anyMatch(i -> i.getInstanceId().equals(wanted));
      String token = page.getContinuationToken();
      if (Strings.isNullOrEmpty(token)) {
        String seen = " (pages: %d, empty with a token: %d)".formatted(pages, empty);
        return both(
            found
                ? Observation.holds("following the tokens to the end found the build" + seen)
                : Observation.broken("the tokens ended without the build" + seen),
            empty);
      }
      empty += page.getOrchestrationState().isEmpty() ? 1 : 0;
      if (!tokens.add(token)) {
        return both(Observation.broken("a token came twice, so the listing never ends"), empty);
      }
      query.setContinuationToken(token);
    }
    return both(Observation.unobserved("the listing has over " + MAX_PAGES + " pages"), empty);
  }

  private static Map<String, Observation> both(Observation paging, int emptyPages) {
    return ImmutableMap.of(
        "durable-paging",
        paging,
        "durable-empty-page",
        emptyPages > 0
            ? paging
            : Observation.unobserved("Durable sent no empty page with a token in this run"));
  }
}
