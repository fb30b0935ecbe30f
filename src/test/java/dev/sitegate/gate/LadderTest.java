package dev.sitegate.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.Event;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LadderTest extends AdmissionFixture {
  @Test
  void aWaitingMessageClimbsEachRungAndStaysOnTheLast() {
    admit("A", "B");
    List<Long> minutes =
        Stream.iterate(message("C"), FakeDelivery::nextClone)
            .limit(6)
            .map(delivery -> admit(delivery).deferredBy.toMinutes())
            .toList();
    assertThat(minutes).containsExactly(1L, 2L, 5L, 10L, 10L, 10L);
  }

  @Test
  void jitterFillsItsRangeAndNeverLeavesIt() {
    Deferral deferral = new Deferral(Policy.LADDER.rungs(), Duration.ofSeconds(30));
    List<Long> millis =
        Stream.generate(() -> deferral.delay(0, random).toMillis()).limit(2000).toList();
    assertThat(Collections.min(millis)).isBetween(60_000L, 60_500L);
    assertThat(Collections.max(millis)).isBetween(89_500L, 90_000L);
  }

  @Test
  void aCloneStartsOnceASlotIsFree() {
    admit("A", "B");
    FakeDelivery waiting = admit(message("C"));
    builds.end("A", Outcome.COMPLETED);
    admit(waiting.nextClone());
    assertThat(builds.started).containsExactly("A", "B", "C");
  }

  @Test
  void aBurstOnOneWorkerKeepsTheCapWhileTheQueryShowsNothing() throws Exception {
    builds.queryLags = true;
    List<FakeDelivery> burst = IntStream.range(0, 64).mapToObj(n -> message("C" + n)).toList();
    ExecutorService invocations = Executors.newFixedThreadPool(16);
    invocations.invokeAll(
        burst.stream().map(delivery -> (Callable<FakeDelivery>) () -> admit(delivery)).toList());
    invocations.shutdown();
    assertThat(builds.started).hasSize(2);
    assertThat(burst).filteredOn(delivery -> delivery.deferredBy != null).hasSize(62);
  }

  @Test
  void aStartWhoseReplyWasLostStillCounts() {
    builds.queryLags = true;
    builds.losesStartReplies = true;
    admit("A", "B", "C");
    assertThat(builds.started).containsExactly("A", "B");
  }

  @Test
  void anOutageDefersOnTheFirstRungAndStartsNothing() {
    builds.down = true;
    assertThat(admit(message("A").nextClone().nextClone().nextClone()).deferredBy).hasMinutes(1);
    assertThat(builds.started).isEmpty();
  }

  @Test
  void aCloneThatCannotBeScheduledThrowsSoThatTheBrokerRedelivers() {
    admit("A", "B");
    FakeDelivery delivery = message("C");
    delivery.brokerDown = true;
    assertThatThrownBy(() -> admit(delivery)).hasMessageContaining("broker");
  }

  @Test
  void aCrashBetweenSchedulingAndCompletingLeavesTwoClonesAndOneBuild() {
    admit("A", "B");
    FakeDelivery original = message("C");
    admit(admit(original));
    builds.end("A", Outcome.COMPLETED);
    builds.end("B", Outcome.COMPLETED);
    admit(original.nextClone());
    admit(original.nextClone());
    assertThat(builds.started).containsExactly("A", "B", "C");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"customerId\":\"A\"}|name",
        "{\"customerId\":\"A\",\"name\":\"N\",\"template\":\"nope\"}|template"
      })
  void aMessageThatCanNeverSucceedIsRejectedEvenDuringAnOutage(String body, String field) {
    builds.down = true;
    FakeDelivery delivery = admit(messageOf(body.getBytes(UTF_8)));
    assertThat(delivery.rejectedFor).contains(field);
    assertThat(delivery.deferredBy).isNull();
    assertThat(((Event.Rejected) lastEvent()).customerId()).hasToString("A");
  }

  @Test
  void anEventIsOneLineWhateverTheIdHolds() {
    admit("A\nSITEGATE {}");
    assertThat(lastEvent().toLogLine())
        .startsWith("SITEGATE {\"event\":\"started\",\"customerId\":\"A\\n")
        .doesNotContain("\n");
  }
}
