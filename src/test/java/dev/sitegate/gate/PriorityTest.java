package dev.sitegate.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.sitegate.Event;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.Priority;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PriorityTest extends LineFixture {
  private FakeDelivery admit(String id, Priority priority) {
    return admit(messageOf(CustomerRequest.of(id, "N").with(priority).toBody()));
  }

  private Event.Heartbeat heartbeatAfter(Duration time) {
    clock.advance(time);
    builds.started.forEach(
        id -> {
          if (builds.run(id).isActive()) {
            confirm(id);
          }
        });
    sweepAfter(Duration.ZERO);
    return Iterables.getLast(logged(Event.Heartbeat.class));
  }

  @Test
  void higherGoesFirstOldestFirstWithinOneAndAPromotionBeatsAll() {
    admit("A", "B");
    admit("low 1", Priority.LOW);
    admit("low 2", Priority.LOW);
    admit("normal");
    admit("high 1", Priority.HIGH);
    admit("high 2", Priority.HIGH);
    actions().promote(new CustomerId("low 2"));

    assertThat(waiting()).containsExactly("low 2", "high 1", "high 2", "normal", "low 1");
    assertThat(overview().customer(new CustomerId("normal")).position()).isEqualTo(4);
  }

  @Test
  void aHighPriorityNewcomerTakesTheSlotOfOneWhoIsBeingWokenWhoThenGetsTheNext() {
    admit("A", "B");
    admit("low", Priority.LOW);
    release("A", Outcome.COMPLETED);
    admit("high", Priority.HIGH);
    deliverSent();
    assertThat(builds.started).containsExactly("A", "B", "high");

    finish("B");
    assertThat(builds.started).endsWith("low");
  }

  @Test
  void aCorrectionCanRaiseThePriority() {
    admit("A", "B", "C");
    admit("D", Priority.LOW);
    admit("D", Priority.HIGH);

    assertThat(waiting()).containsExactly("D", "C");
  }

  @Test
  void aMigrationCountsAsUnservedOnlySinceItLastMovedHoweverLongTheLine() {
    admit("A", "B");
    Instant first = admit("low 0", Priority.LOW).firstSeen();
    IntStream.range(1, 60).forEach(n -> admit("low " + n, Priority.LOW));
    heartbeatAfter(Duration.ofHours(5));
    finish("A");
    Instant moved = clock.instant();
    IntStream.range(0, 60).forEach(n -> admit("high " + n, Priority.HIGH));

    Event.Heartbeat starved = heartbeatAfter(Duration.ofHours(3));

    assertThat(starved.oldestFirstSeenUtc()).isEqualTo(first.plusSeconds(1));
    assertThat(starved.unservedSinceUtc()).isEqualTo(moved);
  }

  @Test
  void theLadderIgnoresItAndSaysSo() {
    policy = Policy.LADDER;
    admit("A", "B");
    admit("C", Priority.HIGH);

    assertThat(((Event.Deferred) lastEvent()).reason()).contains("ladder ignores buildPriority");
  }
}
