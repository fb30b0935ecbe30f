package dev.sitegate.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Result;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rejections, cancellations and outages are answered, and leave the record true. */
class ResultsTest extends RegisterFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "LINE|'offboard':true|no site to offboard",
        "LINE|'update':true|name is missing",
        "LADDER|'update':true,'name':'N'|needs the register"
      })
  void whatCannotBeDoneIsRejectedWithAResultAndBuildsNothing(
      Policy chosen, String keys, String reason) {
    policy = chosen;

    FakeDelivery first = admit(saying(keys));
    FakeDelivery last = chosen == Policy.LINE ? admit(first.nextClone()) : first;

    assertThat(last.rejectedFor).contains(reason);
    assertThat(builds.started).isEmpty();
    assertThat(register.find(C)).isEmpty();
    assertThat(results)
        .singleElement()
        .extracting(Result::outcome, Result::correlationId)
        .containsExactly(Result.Kind.REJECTED, keys);
  }

  @Test
  void aCancelledWaiterIsAnsweredAndARetryBringsItBack() {
    admit("A", "B");
    admit(saying(NEW));
    actions().cancel(C);
    assertThat(results).extracting(Result::outcome).containsExactly(Result.Kind.CANCELLED);

    actions().retry(C);
    finish("A");

    assertThat(builds.run("C").ticket().request().template()).isEqualTo("minimal");
  }

  @Test
  void cancellingABuildAnswersTheUpdateThatWaitsBehindIt() {
    admit(saying(NEW));
    plan();
    FakeDelivery update = admit(saying("'update':true,'name':'New'"));
    actions().cancel(C);
    finish("C", Outcome.CANCELLED);
    admit(update.nextClone());

    assertThat(record().state()).isEqualTo(CustomerRecord.State.CANCELLED);
    assertThat(results)
        .extracting(Result::outcome)
        .containsExactly(Result.Kind.CANCELLED, Result.Kind.CANCELLED);
  }

  @Test
  void anUpdateWithNoPlaceInLineYetCanBeCancelled() {
    admit(saying(NEW));
    plan();
    FakeDelivery update = admit(saying("'update':true,'name':'New'"));
    finish("C");
    actions().cancel(C);
    admit(update.nextClone());

    assertThat(builds.started).hasSize(1);
    assertThat(results)
        .extracting(Result::outcome)
        .containsExactly(Result.Kind.COMPLETED, Result.Kind.CANCELLED);
  }

  @Test
  void aCancelledUpdateIsNotCarriedOutByTheNextMessage() {
    haveSite();
    admit("A", "B");
    admit(saying("'update':true,'name':'Mistake'"));
    actions().cancel(C);
    admit(saying("'update':true,'owners':'b@x.example'"));

    assertThat(record().wanted().request().name()).isEqualTo("Old");
  }

  @Test
  void aResultThatCannotBeSentKeepsItsSlotUntilTheSweepSendsIt() {
    admit(saying(NEW));
    plan();
    resultsDown = true;
    assertThatThrownBy(() -> release("C", Outcome.COMPLETED)).hasMessageContaining("broker");
    builds.end("C", Outcome.COMPLETED);
    resultsDown = false;

    sweepAfter(Duration.ofMinutes(1));
    release("C", Outcome.COMPLETED);

    assertThat(results).hasSize(1);
  }

  @Test
  void aResultThatCannotBeSentOutlastsTheLossOfItsSlot() {
    admit(saying(NEW));
    plan();
    resultsDown = true;
    assertThatThrownBy(() -> release("C", Outcome.COMPLETED)).hasMessageContaining("broker");
    builds.end("C", Outcome.COMPLETED);
    table.wipe();
    resultsDown = false;

    sweepAfter(Duration.ofMinutes(1));

    assertThat(results).extracting(Result::outcome).containsExactly(Result.Kind.COMPLETED);
    assertThat(record().state()).isEqualTo(CustomerRecord.State.DONE);
  }

  @Test
  void aCustomerThatAnEarlierReleaseBuiltEntersTheRegisterWhenNextSeen() {
    haveSite();
    register.wipe();
    admit(saying("'name':'Again'"));
    assertThat(record().current().template()).isEqualTo("minimal");

    register.wipe();
    builds.runs.clear();
    finishedSites = id -> true;
    admit(saying("'name':'Again'"));
    assertThat(record().state()).isEqualTo(CustomerRecord.State.DONE);
  }
}
