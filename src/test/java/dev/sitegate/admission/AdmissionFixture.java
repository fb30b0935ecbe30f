package dev.sitegate.admission;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import dev.sitegate.Event;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.register.Lifecycle;
import dev.sitegate.register.Register;
import dev.sitegate.register.RegisterStore;
import dev.sitegate.register.Result;
import dev.sitegate.site.FinishedSite;
import dev.sitegate.site.Site;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.Tenant;
import dev.sitegate.site.TenantAccess;
import dev.sitegate.site.template.Templates;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Admission with a cap of two, on fakes and a set clock. */
abstract class AdmissionFixture {
  Templates templates = Templates.builtIn();

  final SetClock clock = new SetClock();
  final FakeBuilds builds = new FakeBuilds(clock);
  final List<Event> events = new CopyOnWriteArrayList<>();
  final Random random = new Random(1);
  final Ladder.Memory memory = new Ladder.Memory();
  Predicate<CustomerId> finishedSites = id -> false;
  final List<Result> results = new ArrayList<>();
  boolean resultsDown;
  int tenantReads;
  int cap = 2;
  Integer ceiling;
  Integer unitsPerMinute;

  final Tenant tenant =
      new Tenant() {
        @Override
        public StepResult run(Step step, Site site) {
          throw new AssertionError("admission runs no step");
        }

        @Override
        public FinishedSite.Page finishedSites(String after) {
          throw new AssertionError("admission lists no sites");
        }

        @Override
        public <T> T read(Function<TenantAccess, T> reads) {
          throw new AssertionError("admission reads no site");
        }

        @Override
        public Optional<FinishedSite> findFinishedSite(CustomerId id) {
          return hasFinishedSite(id)
              ? Optional.of(new FinishedSite(id, null, null, false, null, null))
              : Optional.empty();
        }

        @Override
        public boolean hasFinishedSite(CustomerId id) {
          tenantReads++;
          return finishedSites.test(id);
        }
      };

  Rules rules(Policy policy) {
    return new Rules(
        cap,
        new Deferral(policy.rungs(), Duration.ZERO),
        ceiling,
        Duration.ofSeconds(2),
        Duration.ofMinutes(2),
        Duration.ofMinutes(15),
        Duration.ofMinutes(30),
        Duration.ofDays(30),
        unitsPerMinute);
  }

  Registrar registrar(Optional<RegisterStore> store) {
    return new Registrar(
        new Register(store),
        new Lifecycle(templates, List.of("admin@x.example")),
        () -> tenant,
        result -> {
          if (resultsDown) {
            throw new IllegalStateException("the broker is unreachable");
          }
          results.add(result);
        },
        clock);
  }

  Admission admission() {
    return new Admission(
        registrar(Optional.empty()),
        tenant,
        new Ladder(builds, memory, 2, clock),
        rules(Policy.LADDER),
        clock,
        random,
        events::add);
  }

  /** A new message, a second after whatever came before. */
  FakeDelivery message(String id) {
    return messageOf(CustomerRequest.of(id, "Customer " + id).toBody());
  }

  FakeDelivery reapply(String id) {
    return messageOf(
        ("{\"customerId\":\"" + id + "\",\"name\":\"N\",\"reapply\":true}").getBytes(UTF_8));
  }

  FakeDelivery messageOf(byte[] body) {
    clock.advance(Duration.ofSeconds(1));
    return new FakeDelivery(body, clock.instant(), 0);
  }

  FakeDelivery admit(FakeDelivery delivery) {
    admission().admit(delivery);
    return delivery;
  }

  void admit(String... ids) {
    Stream.of(ids).forEach(id -> admit(message(id)));
  }

  Event lastEvent() {
    return Iterables.getLast(events);
  }
}
