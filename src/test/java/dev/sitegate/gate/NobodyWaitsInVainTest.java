package dev.sitegate.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However messages, builds and cancellations cross, nobody is left waiting for nothing. */
class NobodyWaitsInVainTest extends RegisterFixture {
  @Test
  void anOlderUpdateThatComesDuringTheBuildOfANewerDoesNotLeaveTheCustomerWaiting() {
    haveSite();
    FakeDelivery older = saying("'update':true,'name':'Older'");
    admit(saying("'update':true,'name':'Newer'"));
    plan();
    admit(older);
    finish("C");

    admit(older.nextClone());

    assertThat(record().state()).isEqualTo(CustomerRecord.State.DONE);
    assertThat(record().current().name()).isEqualTo("Newer");
  }

  @Test
  void aCancellationThatWasCutShortIsCompletedWhenTheCloneReturns() {
    admit("A", "B");
    FakeDelivery waiter = admit(saying(NEW));
    table.cancel(C, clock.instant());

    admit(waiter.nextClone());

    assertThat(record().state()).isEqualTo(CustomerRecord.State.CANCELLED);
    assertThat(results).extracting(Result::outcome).containsExactly(Result.Kind.CANCELLED);
  }

  @Test
  void completingACancellationAnswersMessagesThatHaveNoCloneLeft() {
    admit("A", "B");
    FakeDelivery first = admit(saying(NEW));
    FakeDelivery closing = admit(saying("'offboard':true"));
    admit(first.nextClone());
    table.cancel(C, clock.instant());

    admit(closing.nextClone());

    assertThat(record().state()).isEqualTo(CustomerRecord.State.CANCELLED);
    assertThat(results)
        .extracting(Result::correlationId)
        .containsExactlyInAnyOrder(NEW, "'offboard':true");
  }

  @Test
  void aLateCopyOfAMessageThatHasBeenBuiltBeginsNoWait() {
    FakeDelivery first = admit(saying(NEW));
    build(Outcome.COMPLETED);
    CustomerRecord built = record();

    admit(first);

    assertThat(record()).isEqualTo(built);
  }

  @ParameterizedTest
  @EnumSource(names = {"COMPLETED", "FAILED"})
  void aReapplyThatMissedTheBuildsPlanRunsAfterIt(Outcome outcome) {
    haveSite();
    admit("A", "B");
    admit(saying("'update':true,'name':'New'"));
    FakeDelivery reapply = saying("'name':'New','reapply':true");
    finish("A");
    plan();

    admit(reapply);
    finish("C", outcome);

    admit(reapply.nextClone());
    build(Outcome.COMPLETED);

    assertThat(record().state()).isEqualTo(CustomerRecord.State.DONE);
    assertThat(results).extracting(Result::correlationId).endsWith("'name':'New','reapply':true");
  }

  @Test
  void aFirstBuildThatAChangeStartedSurvivesALostRegister() {
    FakeDelivery first = startFirstBuildByAChange();
    plan();
    FakeDelivery clone = admit(first.nextClone());
    register.wipe();
    finish("C", Outcome.YIELDED);

    admit(clone.nextClone());
    build(Outcome.COMPLETED);

    assertThat(record().state()).isEqualTo(CustomerRecord.State.DONE);
    assertThat(record().current().name()).isEqualTo("Old");
  }

  @Test
  void anOvertakenMessageThatStillShapesTheSiteGetsAResult() {
    FakeDelivery first = saying(NEW);
    admit(saying("'update':true,'name':'New'"));
    admit(first);

    build(Outcome.COMPLETED);

    assertThat(record().current().template()).isEqualTo("minimal");
    assertThat(results).extracting(Result::correlationId).contains(NEW);
  }

  @Test
  void aRecordMadeAnewDuringABuildDoesNotWantWhatThatBuildOvertook() {
    haveSite();
    admit("A", "B");
    FakeDelivery older = admit(saying("'update':true,'name':'Older'"));
    admit(saying("'update':true,'name':'Newer'"));
    finish("A");
    plan();
    register.wipe();
    admit(older.nextClone());

    finish("C");

    assertThat(record().wanted().request().name()).isEqualTo("Newer");
  }
}
