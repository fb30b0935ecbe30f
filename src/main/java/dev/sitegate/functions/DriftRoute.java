package dev.sitegate.functions;

import dev.sitegate.Event;
import dev.sitegate.admission.Throttling;
import dev.sitegate.admission.operations.RefusedException;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.InvalidRequestException;
import dev.sitegate.register.CustomerRecord;
import dev.sitegate.register.Lifecycle;
import dev.sitegate.register.RecordDraft;
import dev.sitegate.register.SiteSpec;
import dev.sitegate.site.Drift;
import dev.sitegate.site.FinishedSite;
import dev.sitegate.site.Patience;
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
      throw notNow(Patience.THROTTLED);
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
