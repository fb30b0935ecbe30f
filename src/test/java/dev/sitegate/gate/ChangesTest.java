package dev.sitegate.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Collections2;
import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Result;
import dev.sitegate.message.CustomerRequest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A customer's messages take effect in the order sent. */
class ChangesTest extends RegisterFixture {
  @Test
  void aRenameWhileWaitingKeepsTheRestAndBothMessagesAreAnswered() {
    admit("A", "B");
    admit(saying(NEW));
    admit(saying("'update':true,'name':'New'"));
    finish("A");
    results.clear();
    build(Outcome.COMPLETED);

    CustomerRequest site = record().current();
    assertThat(List.of(site.name(), site.template(), site.owners()))
        .containsExactly("New", "minimal", List.of("lead@x.example"));
    assertThat(results)
        .extracting(Result::correlationId)
        .containsExactlyInAnyOrder(NEW, "'update':true,'name':'New'");
  }

  @Test
  void anUpdateThatComesDuringABuildRunsAfterItAndOnlyOnce() {
    admit(saying(NEW));
    plan();
    FakeDelivery update = admit(saying("'update':true,'name':'New'"));
    finish("C");
    assertThat(record().current().name()).isEqualTo("Old");
    assertThat(record().state()).isEqualTo(CustomerRecord.State.WAITING);

    admit(update.nextClone());
    build(Outcome.COMPLETED);
    admit(update.nextClone());

    assertThat(builds.started).containsExactly("C", "C");
    assertThat(record().current().name()).isEqualTo("New");
    assertThat(record().state()).isEqualTo(CustomerRecord.State.DONE);
  }

  @Test
  void inWhateverOrderTheyArriveTheSiteEndsAsTheOrderSentSays() {
    List<String> keys =
        List.of(
            "'update':true,'owners':'a@x.example','name':'First'",
            "'update':true,'owners':'b@x.example'",
            "'update':true,'name':'Last'");
    for (List<Integer> order : Collections2.permutations(List.of(0, 1, 2))) {
      register.wipe();
      backups.wipe();
      builds.runs.clear();
      haveSite();
      List<FakeDelivery> messages = keys.stream().map(this::saying).toList();
      for (int index : order) {
        admit(messages.get(index));
        if (builds.run("C").isActive()) {
          build(Outcome.COMPLETED);
        }
      }

      assertThat(List.of(record().current().name(), record().current().owners()))
          .as("%s", order)
          .containsExactly("Last", List.of("b@x.example"));
    }
  }

  @Test
  void anOlderCloneUndoesNothingEvenAfterTheRegisterIsLost() {
    haveSite();
    FakeDelivery older = admit(saying("'update':true,'name':'First'"));
    build(Outcome.COMPLETED);
    admit(saying("'update':true,'name':'Last'"));
    build(Outcome.COMPLETED);
    register.wipe();
    finishedSites = id -> true;

    admit(older.nextClone());

    assertThat(builds.started).hasSize(3);
  }

  @Test
  void aFailedUpdateIsRevivedByARetryAndNotByItsClone() {
    haveSite();
    FakeDelivery update = admit(saying("'update':true,'name':'New'"));
    build(Outcome.FAILED);
    admit(update.nextClone());
    assertThat(builds.started).hasSize(2);
    assertThat(record().current().name()).isEqualTo("Old");

    actions().retry(C);
    deliverSent();
    build(Outcome.COMPLETED);

    assertThat(record().current().name()).isEqualTo("New");
    assertThat(results)
        .extracting(Result::outcome)
        .containsExactly(Result.Kind.FAILED, Result.Kind.COMPLETED);
  }

  @Test
  void anOrdinaryMessageResumesAFailedUpdateAndCanItselfBeRetried() {
    haveSite();
    admit(saying("'update':true,'name':'New'"));
    build(Outcome.FAILED);
    admit(saying(NEW));
    build(Outcome.FAILED);

    actions().retry(C);
    deliverSent();
    build(Outcome.COMPLETED);

    assertThat(record().current().name()).isEqualTo("New");
  }

  @Test
  void aReapplyKeepsTheTemplateAndTheNameUnderEitherPolicy() {
    haveSite();
    admit(saying("'name':'Beta','reapply':true"));
    build(Outcome.COMPLETED);
    assertThat(List.of(record().current().name(), record().current().template()))
        .containsExactly("Old", "minimal");

    policy = Policy.LADDER;
    builds.runs.clear();
    admit(saying(NEW));
    builds.end("C", Outcome.COMPLETED);
    admit(saying("'name':'Beta','reapply':true"));
    assertThat(builds.run("C").ticket().request().template()).isEqualTo("minimal");
  }

  @Test
  void aChangeThatIsSeenBeforeTheFirstMessageWaitsForIt() {
    FakeDelivery first = saying(NEW);
    List<FakeDelivery> early =
        Stream.of("'update':true,'owners':'b@x.example'", "'offboard':true")
            .map(keys -> admit(saying(keys)))
            .toList();
    admit(first);
    early.forEach(change -> admit(change.nextClone()));
    build(Outcome.COMPLETED);

    assertThat(record().current().owners()).containsExactly("b@x.example");
    assertThat(record().state()).isEqualTo(CustomerRecord.State.CLOSED);
    assertThat(results).extracting(Result::outcome).hasSize(3).containsOnly(Result.Kind.COMPLETED);
  }

  @Test
  void anOffboardOutranksTheReopenBeforeItWhicheverIsSeenFirst() {
    haveClosedSite();
    FakeDelivery late = saying("'reopen':true");
    admit(saying("'offboard':true"));
    admit(late);
    build(Outcome.COMPLETED);
    assertThat(record().state()).isEqualTo(CustomerRecord.State.CLOSED);

    admit("A", "B");
    admit(saying("'reopen':true"));
    admit(saying("'offboard':true"));
    finish("A");
    results.clear();
    build(Outcome.COMPLETED);

    assertThat(record().state()).isEqualTo(CustomerRecord.State.CLOSED);
    assertThat(results).hasSize(2);
  }

  @Test
  void anOffboardClosesWhatAFailedReopenLeftHalfOpen() {
    haveClosedSite();
    admit(saying("'reopen':true"));
    build(Outcome.FAILED);
    admit(saying("'offboard':true"));
    assertThat(builds.run("C").isActive()).isTrue();
  }

  @Test
  void anUpdateThatComesWhileTheSiteClosesIsAnswered() {
    haveSite();
    admit(saying("'offboard':true"));
    plan();
    FakeDelivery update = admit(saying("'update':true,'name':'New'"));
    finish("C");
    admit(update.nextClone());
    build(Outcome.COMPLETED);

    assertThat(record().state()).isEqualTo(CustomerRecord.State.CLOSED);
    assertThat(results).extracting(Result::correlationId).endsWith("'update':true,'name':'New'");
  }

  private void haveClosedSite() {
    haveSite();
    admit(saying("'offboard':true"));
    build(Outcome.COMPLETED);
  }

  @Test
  void onlyReopenOpensAClosedSite() {
    haveSite();
    actions().offboard(C);
    deliverSent();
    build(Outcome.COMPLETED);
    Stream.of(NEW, NEW + ",'reapply':true", "'update':true,'name':'New'")
        .forEach(keys -> admit(saying(keys)));
    build(Outcome.COMPLETED);
    assertThat(builds.started).as("the update alone is built").hasSize(3);
    assertThat(record().state()).isEqualTo(CustomerRecord.State.CLOSED);

    admit(saying("'reopen':true"));
    build(Outcome.COMPLETED);
    assertThat(record().state()).isEqualTo(CustomerRecord.State.DONE);
  }
}
