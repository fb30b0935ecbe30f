package dev.sitegate.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import dev.sitegate.Event;
import dev.sitegate.customer.Answers;
import dev.sitegate.customer.Lifecycle;
import dev.sitegate.customer.Register;
import dev.sitegate.customer.Result;
import dev.sitegate.gate.ladder.Ladder;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.MemoryAuditLog;
import dev.sitegate.site.FinishedSite;
import dev.sitegate.site.Site;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.Tenant;
import dev.sitegate.site.TenantAccess;
import dev.sitegate.template.Templates;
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
  final MemoryAuditLog audit = new MemoryAuditLog();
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

  GateSettings rules(Policy policy) {
    return new GateSettings(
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

  Answers answers(Register register) {
    return new Answers(
        register,
        result -> {
          if (resultsDown) {
            throw new IllegalStateException("the broker is unreachable");
          }
          results.add(result);
        },
        Optional.of(audit),
        clock);
  }

  FinishedSites sites(Throttling throttling) {
    return new FinishedSites(() -> tenant, throttling, events::add);
  }

  Registrar registrar(Register register) {
    return new Registrar(
        register,
        new Lifecycle(templates, List.of("admin@x.example")),
        sites(Throttling.UNSHARED),
        answers(register),
        clock);
  }

  Admission admission() {
    Gate ladder =
        new Ladder(builds, registrar(Register.NONE), sites(Throttling.UNSHARED), memory, 2, clock);
    return new Admission(
        ladder, answers(Register.NONE), rules(Policy.LADDER), clock, random, events::add);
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
