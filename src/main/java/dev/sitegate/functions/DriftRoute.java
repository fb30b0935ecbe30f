package dev.sitegate.functions;

import dev.sitegate.Event;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Lifecycle;
import dev.sitegate.customer.RecordDraft;
import dev.sitegate.customer.SiteSpec;
import dev.sitegate.gate.Throttling;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.InvalidRequestException;
import dev.sitegate.operations.RefusedException;
import dev.sitegate.site.Drift;
import dev.sitegate.site.FinishedSite;
import dev.sitegate.site.RetryPolicy;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.TenantException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** {@code GET drift}: how a site differs from its template. It writes to no site and no record. */
final class DriftRoute {
  private DriftRoute() {}

  static Drift compare(ApiCall call) {
    CustomerId id = call.http().id();
    Throttling throttling = call.app().throttling(call::log);
    if (throttling.isHeld()) {
      throw notNow(RetryPolicy.THROTTLED);
    }
    try {
      return read(call.app(), id)
          .orElseThrow(
              () ->
                  new RefusedException(
                      RefusedException.Kind.UNKNOWN, id + " has no finished site."));
    } catch (InvalidRequestException e) {
      throw notNow(e.reason());
    } catch (TenantException e) {
      if (e.result() instanceof StepResult.Throttled throttled) {
        double seconds = Event.seconds(throttled.retryAfter());
        call.log(new Event.Throttled(id, id.instanceId(), "drift", seconds));
        if (throttled.wholeApp()) {
          throttling.hold(throttled.retryAfter());
        }
      }
      throw notNow(((StepResult.Setback) e.result()).reason());
    }
  }

  private static Optional<Drift> read(App app, CustomerId id) {
    Lifecycle lifecycle = app.lifecycle();
    Instant now = app.clock().instant();
    Function<FinishedSite, CustomerRecord> unkept =
        site ->
            new RecordDraft(CustomerRecord.blank(id, now), now)
                .found(lifecycle.assumed(SiteSpec.of(site)), site)
                .done();
    return app.register()
        .find(id)
        .filter(CustomerRecord::hasSite)
        .or(() -> app.tenant().findFinishedSite(id).map(unkept))
        .flatMap(record -> lifecycle.drift(record, app.tenant()));
  }

  private static RefusedException notNow(String why) {
    return new RefusedException(
        RefusedException.Kind.WRONG_STATE, "The site cannot be compared: " + why + ".");
  }
}
