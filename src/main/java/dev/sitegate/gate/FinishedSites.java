package dev.sitegate.gate;

import dev.sitegate.Event;
import dev.sitegate.message.CustomerId;
import dev.sitegate.site.FinishedSite;
import dev.sitegate.site.RetryPolicy;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.Tenant;
import dev.sitegate.site.TenantException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Asks the tenant about a customer whom nothing else may remember. It costs one read. */
public final class FinishedSites {
  private static final String STEP = "look-up";

  private final Supplier<Tenant> tenant;
  private final Throttling throttling;
  private final Consumer<Event> log;

  public FinishedSites(Supplier<Tenant> tenant, Throttling throttling, Consumer<Event> log) {
    this.tenant = tenant;
    this.throttling = throttling;
    this.log = log;
  }

  /** False too if the tenant cannot be asked, since a build asks again before it is planned. */
  public boolean include(CustomerId id) {
    try {
      return find(id).isPresent();
    } catch (TenantException logged) {
      return false;
    }
  }

  /** Throws {@link TenantException} if the tenant cannot be asked. */
  Optional<FinishedSite> find(CustomerId id) {
    if (throttling.isHeld()) {
      throw new TenantException(new StepResult.NotReady(RetryPolicy.THROTTLED));
    }
    try {
      return tenant.get().findFinishedSite(id);
    } catch (TenantException e) {
      if (e.result() instanceof StepResult.Throttled throttled) {
        log.accept(
            new Event.Throttled(
                id,
                id.instanceId(),
                STEP,
                Event.seconds(throttled.retryAfter()),
                throttled.graph()));
        if (throttled.wholeApp()) {
          throttling.hold(throttled.retryAfter());
        }
      } else if (e.result() instanceof StepResult.Setback setback) {
        log.accept(
            new Event.Warning(
                id,
                id.instanceId(),
                STEP,
                "the tenant could not say whether the site is finished: " + setback.reason(),
                setback.graph()));
      }
      throw e;
    }
  }
}
