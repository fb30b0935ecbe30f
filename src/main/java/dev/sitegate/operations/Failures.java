package dev.sitegate.operations;

import com.google.common.collect.Lists;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Listing;
import dev.sitegate.customer.Register;
import dev.sitegate.gate.Builds;
import dev.sitegate.gate.Ending;
import dev.sitegate.gate.Outcome;
import dev.sitegate.gate.line.History;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.Work;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the customers whose latest build failed, and who have been neither retried nor cancelled.
 */
final class Failures {
  /** Under the ladder each is an instance to fetch, so no more than these are counted. */
  private static final int MAX_INSTANCES = 1000;

  private final Builds builds;
  private final Register register;

  Failures(Builds builds, Register register) {
    this.builds = builds;
    this.register = register;
  }

  /** {@code history} is empty under the ladder policy. */
  FailurePage page(Optional<History> history, int skip, int limit) {
    List<Ending> known =
        history
            .map(History::failures)
            .orElseGet(() -> builds.failed(MAX_INSTANCES).stream().map(Ending::of).toList());
    Map<CustomerId, Ending> failed = new HashMap<>();
    register
        .listings(CustomerRecord.State.FAILED)
        .forEach(it -> failed.put(it.customerId(), inBrief(it)));
    for (Ending ending : Lists.reverse(known)) {
      // The register has the last word, but knows nothing of an earlier release's failures.
      if (failed.containsKey(ending.customerId())
          || register
              .find(ending.customerId())
              .map(it -> it.state() == CustomerRecord.State.FAILED)
              .orElse(true)) {
        failed.put(ending.customerId(), ending);
      }
    }
    return new FailurePage(
        failed.size(),
        failed.values().stream()
            .sorted(
                Comparator.comparing(Ending::endedUtc)
                    .reversed()
                    .thenComparing(ending -> ending.customerId().value()))
            .skip(skip)
            .limit(limit)
            .map(ending -> known.contains(ending) ? ending : inFull(ending))
            .toList());
  }

  private static Ending inBrief(Listing listing) {
    Instant at = listing.updatedUtc();
    return new Ending(
        listing.customerId(),
        listing.name(),
        Outcome.FAILED,
        at,
        at,
        null,
        listing.reason(),
        null,
        Work.NEW);
  }

  private Ending inFull(Ending brief) {
    return builds
        .find(brief.customerId().instanceId())
        .filter(run -> run.endedAs(Outcome.FAILED))
        .map(Ending::of)
        .orElse(brief);
  }
}
