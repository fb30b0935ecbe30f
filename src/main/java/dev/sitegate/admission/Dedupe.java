package dev.sitegate.admission;

import dev.sitegate.Event;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.Tenant;
import dev.sitegate.site.TenantException;
import java.util.Optional;
import java.util.function.Consumer;

/** Tells a request that still needs a build from one that has been seen to. */
public final class Dedupe {
  private final Tenant tenant;
  private final Consumer<Event> log;

  public Dedupe(Tenant tenant, Consumer<Event> log) {
    this.tenant = tenant;
    this.log = log;
  }

  /** Empty if the request goes on to the gate. */
  Optional<Decision> check(Ticket ticket, Optional<Run> lastRun) {
    if (lastRun.isPresent()) {
      return against(lastRun.get(), ticket);
    }
    // Only on first sight: a backlog of clones would spend the budget that the gate protects.
    boolean finished =
        ticket.deferCount() == 0
            && !ticket.request().reapply()
            && hasFinishedSite(ticket.customerId());
    return dropIf(finished, "the tenant already has the finished site");
  }

  /**
   * Whether a request in line has been seen to, given that another for its customer was dropped.
   */
  static boolean isStale(Ticket waiting, Optional<Run> lastRun) {
    return lastRun
        .map(run -> against(run, waiting).isPresent())
        .orElse(!waiting.request().reapply());
  }

  private static Optional<Decision> against(Run run, Ticket ticket) {
    boolean newer = ticket.firstSeen().isAfter(run.updatedAt());
    return switch (run.state()) {
      case ACTIVE -> Optional.of(Decision.Drop.BUILDING);
      case YIELDED -> Optional.empty();
      case COMPLETED -> dropIf(!(newer && ticket.request().reapply()), "the site is finished");
      case FAILED -> dropIf(!newer, "the build failed after this message was first seen");
    };
  }

  private boolean hasFinishedSite(CustomerId id) {
    try {
      return tenant.hasFinishedSite(id);
    } catch (TenantException e) {
      if (e.result() instanceof StepResult.Throttled throttled) {
        log.accept(
            new Event.Throttled(
                id, id.instanceId(), "dedupe", Event.seconds(throttled.retryAfter())));
      }
      return false; // Builds are idempotent, so a needless one does no harm.
    }
  }

  private static Optional<Decision> dropIf(boolean drop, String reason) {
    return drop ? Optional.of(new Decision.Drop(reason)) : Optional.empty();
  }
}
