package dev.sitegate.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.MessageStamp;
import org.junit.jupiter.api.Test;

/** A newer message for a customer who waits. */
class CorrectionTest extends LineFixture {
  private static final CustomerId C = new CustomerId("C");

  private FakeDelivery named(String name) {
    return messageOf(CustomerRequest.of("C", name).toBody());
  }

  private String built() {
    return builds.run("C").ticket().request().name();
  }

  @Test
  void itReplacesTheRequestAndKeepsThePlace() {
    admit("A", "B");
    admit(named("Typo"));
    admit("D");
    admit(named("Right"));

    assertThat(waiting()).containsExactly("C", "D");
    assertThat(overview().customer(C).name()).isEqualTo("Right");
    finish("A");
    assertThat(built()).isEqualTo("Right");
  }

  @Test
  void anOlderCloneThatFindsTheSlotFreeBuildsTheCorrection() {
    admit("A", "B");
    FakeDelivery typo = admit(named("Typo"));
    admit(named("Right"));
    release("A", Outcome.COMPLETED);
    builds.end("A", Outcome.COMPLETED);

    admit(typo.nextClone());

    assertThat(built()).isEqualTo("Right");
  }

  @Test
  void ofTwoInOneBatchTheLaterWinsThoughItIsHandledFirst() {
    admit("A", "B");
    FakeDelivery typo = named("Typo");
    FakeDelivery right =
        new FakeDelivery(CustomerRequest.of("C", "Right").toBody(), typo.firstSeen(), 0);
    right.sent = new MessageStamp(typo.firstSeen(), 1);
    admit(right);
    admit(typo);
    finish("A");

    assertThat(built()).isEqualTo("Right");
  }

  @Test
  void aRetryOfTheFailedRequestDoesNotUndoIt() {
    admit(named("Typo"));
    finish("C", Outcome.FAILED);
    admit("A", "B");
    FakeDelivery right = named("Right");
    actions().retry(C);
    admit(right);
    deliverSent();
    finish("A");

    assertThat(built()).isEqualTo("Right");
  }

  @Test
  void anOlderCloneThatResumesAYieldedBuildDoesNotUndoIt() {
    admit("A", "B");
    FakeDelivery typo = admit(named("Typo"));
    admit(named("Right"));
    finish("A");
    table.wipe();
    confirm("C");
    builds.end("C", Outcome.YIELDED);

    admit(typo.nextClone());

    assertThat(builds.run("C").isActive()).isTrue();
    assertThat(built()).isEqualTo("Right");
  }

  @Test
  void oneThatComesDuringTheBuildRunsAfterIt() {
    admit(named("Typo"));
    FakeDelivery correction = admit(named("Right"));
    assertThat(built()).isEqualTo("Typo");

    finish("C");
    admit(correction.nextClone());

    assertThat(built()).isEqualTo("Right");
  }
}
