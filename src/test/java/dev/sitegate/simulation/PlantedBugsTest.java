package dev.sitegate.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.sitegate.gate.BuildInput;
import dev.sitegate.gate.Claims;
import dev.sitegate.gate.Delivery;
import dev.sitegate.gate.LastBuild;
import dev.sitegate.gate.Outcome;
import dev.sitegate.gate.Run;
import dev.sitegate.gate.Runs;
import dev.sitegate.gate.line.LineStore;
import dev.sitegate.gate.line.Outbox;
import dev.sitegate.gate.line.Place;
import dev.sitegate.gate.line.Waiter;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.MessageStamp;
import dev.sitegate.site.StepResult;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The checkers can fail. Each bug goes between the production code and one of its ports. */
class PlantedBugsTest {
  private static final int SEEDS = 20;

  /** What a method does in place of its own work, which it may still have done. */
  private interface Bug<T> {
    Object answer(T real, Object[] arguments);
  }

  @Test
  void dedupeSkipped() {
    assertCaught(
        Guarantee.G2,
        plant(Runs.class, "past", (gate, arguments) -> LastBuild.of(Optional.empty())));
  }

  @Test
  void orderIgnored() {
    Bug<LineStore> newestFirst =
        (store, arguments) ->
            store.head(Integer.MAX_VALUE).stream()
                .sorted(
                    Comparator.comparing(Place::priority)
                        .thenComparing(Place::firstSeen, Comparator.reverseOrder()))
                .limit((int) arguments[0])
                .toList();
    assertCaught(Guarantee.G7, plant(LineStore.class, "head", newestFirst), "took the slot of");
  }

  @Test
  void priorityIgnored() {
    Bug<LineStore> oldestFirst =
        (store, arguments) ->
            store.head(Integer.MAX_VALUE).stream()
                .sorted(
                    Comparator.comparing((Place place) -> place.promotedAt() == null)
                        .thenComparing(Place::firstSeen))
                .limit((int) arguments[0])
                .toList();
    assertCaught(Guarantee.G7, plant(LineStore.class, "head", oldestFirst), "took the slot of");
  }

  @Test
  void noWakeUps() {
    assertCaught(
        Guarantee.G7,
        plant(Outbox.class, "wake", (outbox, arguments) -> null),
        "beside a free slot");
  }

  @Test
  void noYielding() {
    Bug<Claims> goesOn =
        (claims, arguments) ->
            claims
                .confirm((BuildInput) arguments[0])
                .filter(instead -> !(instead instanceof StepResult.Yielded));
    assertCaught(Guarantee.G6, plant(Claims.class, "confirm", goesOn));
  }

  @Test
  void confirmationSkipped() {
    assertCaught(
        Guarantee.G6, plant(Claims.class, "confirm", (claims, arguments) -> Optional.empty()));
  }

  @Test
  void cloneDropped() {
    assertCaught(Guarantee.G1, plant(Delivery.class, "defer", (delivery, arguments) -> null));
  }

  @Test
  void correctionIgnored() {
    Bug<LineStore> firstStays =
        (store, arguments) -> {
          Waiter waiter = (Waiter) arguments[0];
          if (store.find(waiter.request().customerId()).isEmpty()) {
            store.join(waiter);
          }
          return null;
        };
    assertCaught(
        Guarantee.G1, plant(LineStore.class, "join", firstStays), "without its correction");
  }

  @Test
  void waitingByAbandoningTheMessage() {
    Bug<Delivery> abandons =
        (delivery, arguments) -> {
          if (delivery.deferCount() == 0 && delivery.messageId().startsWith("C-9/")) {
            throw new IllegalStateException("every slot is taken");
          }
          delivery.defer((Duration) arguments[0]);
          return null;
        };
    assertCaught(Guarantee.G3, plant(Delivery.class, "defer", abandons));
  }

  @Test
  void aFailedBuildTakenForAFinishedOne() {
    Bug<Runs> neverResumes =
        (gate, arguments) -> {
          LastBuild past = gate.past((CustomerId) arguments[0]);
          return past.lastRun()
              .filter(run -> run.endedAs(Outcome.FAILED))
              .map(
                  run ->
                      new Run(
                          run.ticket(),
                          run.createdAt(),
                          run.updatedAt(),
                          run.progress().ended(Outcome.COMPLETED)))
              .map(run -> LastBuild.of(Optional.of(run)))
              .orElse(past);
        };
    assertCaught(Guarantee.G4, plant(Runs.class, "past", neverResumes));
  }

  @Test
  void aCloneTakenForANewerMessage() {
    Bug<Delivery> restamped =
        (delivery, arguments) ->
            new MessageStamp(
                delivery.sent().at().plus(Duration.ofHours(delivery.deferCount())),
                delivery.sent().sequence(),
                delivery.sent().correlationId());
    assertCaught(Guarantee.G1, plant(Delivery.class, "sent", restamped), "undone");
  }

  @Test
  void resultsDropped() {
    assertCaught(
        Guarantee.G1,
        plant(SimulatedRegister.ResultQueue.class, "send", (queue, arguments) -> null),
        "got no result");
  }

  @Test
  void throttlingNotLogged() {
    Results results =
        World.simulate(
            Scenarios.of(150).cap(150).seed(1),
            plant(Consumer.class, "accept", (log, arguments) -> null));
    assertThat(results.violations()).map(Violation::guarantee).containsExactly(Guarantee.G5);
  }

  private static void assertCaught(Guarantee broken, PortWrapper bug) {
    assertCaught(broken, bug, "");
  }

  private static void assertCaught(Guarantee broken, PortWrapper bug, String how) {
    assertThat(
            LongStream.rangeClosed(1, SEEDS)
                .filter(
                    seed ->
                        World.simulate(Scenarios.faulty().seed(seed), bug).violations().stream()
                            .anyMatch(
                                found ->
                                    found.guarantee() == broken && found.first().contains(how)))
                .findFirst())
        .as("a seed that breaks %s", broken)
        .isPresent();
  }

  private static <P> PortWrapper plant(Class<P> where, String methodName, Bug<P> bug) {
    return new PortWrapper() {
      @Override
      public <T> T wrap(Class<T> port, T real) {
        if (port != where) {
          return real;
        }
        return Reflection.newProxy(
            port,
            (proxy, method, arguments) -> {
              try {
                return method.getName().equals(methodName)
                    ? bug.answer(where.cast(real), arguments)
                    : method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
      }
    };
  }
}
