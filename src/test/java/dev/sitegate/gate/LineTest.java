package dev.sitegate.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.Event;
import dev.sitegate.gate.line.Waiter;
import dev.sitegate.message.RequestParser;
import dev.sitegate.site.StepResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineTest extends LineFixture {
  @Test
  void aBuildsLastStepSendsForTheNextWaiterWhoStartsOnlyOnceTheSlotIsFree() {
    admit("A", "B", "C");

    assertThat(line().confirmLast(builds.run("A").ticket())).isEmpty();
    FakeDelivery ahead = sent.remove();
    admit(ahead);
    assertThat(waiting()).containsExactly("C");

    release("A", Outcome.COMPLETED);
    builds.end("A", Outcome.COMPLETED);
    admit(ahead);
    assertThat(builds.run("C").isActive()).isTrue();
  }

  @Test
  void aBuildThatEndsWakesTheOldestWaiter() {
    admit("A", "B", "C", "D");
    finish("B");
    assertThat(builds.started).containsExactly("A", "B", "C");
    assertThat(waiting()).containsExactly("D");
  }

  @Test
  void aNewcomerDoesNotTakeTheSlotOfOneWhoIsBeingWoken() {
    admit("A", "B", "C");
    release("A", Outcome.COMPLETED);
    builds.end("A", Outcome.COMPLETED);
    admit("D");
    deliverSent();
    assertThat(builds.started).containsExactly("A", "B", "C");
  }

  @Test
  void theCapHoldsWhileTheQueryShowsNothing() {
    builds.queryLags = true;
    admit("A", "B", "C");
    assertThat(builds.started).containsExactly("A", "B");
  }

  @Test
  void theNextStartsAsSoonAsTheSlotIsReleasedThoughTheInstanceHasNotEnded() {
    admit("A", "B", "C");
    release("A", Outcome.COMPLETED);
    deliverSent();

    assertThat(builds.started).containsExactly("A", "B", "C");
  }

  @Test
  void aWakeUpTriesSixTimesWhileBuildsWithNoSlotAreAtWorkAndNeverJoinsTheLadder() {
    admit("A", "B");
    table.wipe();
    admit("C");
    List<FakeDelivery> tries = new ArrayList<>();
    while (!sent.isEmpty()) {
      tries.add(admit(sent.remove()));
    }
    assertThat(tries).hasSize(6).allMatch(wakeUp -> wakeUp.deferredBy == null);
    assertThat(builds.started).containsExactly("A", "B");
  }

  @Test
  void aWakeUpThatMeetsAnErrorSaysSo() {
    admit("A", "B", "C");
    builds.down = true;
    finish("A");
    assertThat(logged(Event.Warning.class)).singleElement().asString().contains("unreachable");
  }

  @Test
  void clonesSleepEverLonger() {
    admit("A", "B");
    assertThat(
            Stream.iterate(message("C"), FakeDelivery::nextClone)
                .limit(11)
                .map(delivery -> admit(delivery).deferredBy.toMinutes()))
        .containsExactly(1L, 2L, 5L, 10L, 30L, 60L, 180L, 360L, 720L, 1440L, 1440L);
  }

  @Test
  void deferringTakesFourTableCallsAndNoQueryHoweverLongTheLine() {
    IntStream.range(0, 300).forEach(n -> admit("C" + n));
    tableCalls = 0;
    builds.queries = 0;
    admit("last");
    assertThat(List.of(tableCalls, builds.queries)).containsExactly(4, 0);
  }

  @Test
  void aDuplicateNeitherMovesAWaiterNorAddsAPlace() {
    admit("A", "B", "C", "D", "C");
    assertThat(waiting()).containsExactly("C", "D");
  }

  @Test
  void aStaleCloneLeavesTheCustomersNewerRequestInLine() {
    FakeDelivery first = admit(message("A"));
    finish("A");
    admit("B", "C");
    admit(reapply("A"));
    admit(first.nextClone());
    assertThat(waiting()).containsExactly("A");
  }

  @Test
  void aStalePlaceLeavesTheLineAndTheNextIsWoken() {
    admit("A", "B", "C");
    table.join(
        new Waiter(
            builds.run("A").ticket().request(),
            builds.run("A").ticket().firstSeen(),
            1,
            null,
            null,
            null,
            null));
    finish("A");
    assertThat(builds.started).containsExactly("A", "B", "C");
    assertThat(waiting()).isEmpty();
  }

  @Test
  void aWaiterWhoseTemplateIsGoneDoesNotHoldUpTheLine() {
    admit("A", "B");
    table.join(
        new Waiter(
            RequestParser.parse(
                "{\"customerId\":\"X\",\"name\":\"N\",\"template\":\"gone\"}".getBytes(UTF_8)),
            clock.instant(),
            1,
            null,
            null,
            null,
            null));
    admit("C");
    finish("A");
    assertThat(builds.started).containsExactly("A", "B", "C");
    assertThat(logged(Event.Rejected.class)).hasSize(1);
  }

  @Test
  void anUnreachableTableDefersAndStartsNothing() {
    tableDown = true;
    assertThat(admit(message("A")).deferredBy).hasMinutes(1);
    assertThat(builds.started).isEmpty();
  }

  @Test
  void clonesRebuildAWipedLineInItsOldOrder() {
    admit("A", "B");
    FakeDelivery older = admit(message("C"));
    FakeDelivery younger = admit(message("D"));
    table.wipe();
    admit(younger.nextClone());
    admit(older.nextClone());
    assertThat(waiting()).containsExactly("C", "D");
    assertThat(builds.started).containsExactly("A", "B");
  }

  @Test
  void aBuildStartedUnderTheLadderYieldsAndGoesFirstWithItsFirstSeenTime() {
    policy = Policy.LADDER;
    FakeDelivery first = admit(message("A"));
    admit("B");
    FakeDelivery waiter = admit(message("C"));
    policy = Policy.LINE;
    admit(waiter.nextClone());

    assertThat(confirm("A")).contains(new StepResult.Yielded());
    FakeDelivery early = admit(sent.removeLast());
    assertThat(early.deferredBy).as("waits for the yielding run to end").isNotNull();
    builds.end("A", Outcome.YIELDED);
    admit(early.nextClone());

    assertThat(builds.started).containsExactly("A", "B", "A");
    assertThat(builds.run("A").ticket().firstSeen()).isEqualTo(first.firstSeen());
  }

  @Test
  void theLinesClonesAndWakeUpsStartUnderTheLadder() {
    admit("A", "B", "C");
    FakeDelivery waiter = admit(message("D"));
    policy = Policy.LADDER;
    finish("A");
    builds.end("B", Outcome.COMPLETED);
    admit(waiter.nextClone());
    assertThat(builds.started).containsExactly("A", "B", "C", "D");
  }

  @ParameterizedTest
  @CsvSource({"LINE,0,false", "LINE,3,false", "LINE,3,true", "LADDER,0,false", "LADDER,3,false"})
  void aPublishersMessageThatPosesAsAWakeUpWaitsLikeAnyOther(
      Policy chosen, int deferCount, boolean outage) {
    policy = chosen;
    admit("A", "B");
    FakeDelivery poser = new FakeDelivery(message("C").body(), clock.instant(), deferCount);
    poser.wakeUp = 1;
    tableDown = outage;

    assertThat(admit(poser).deferredBy).isNotNull();
    assertThat(lastEvent()).isInstanceOf(Event.Deferred.class);
  }
}
