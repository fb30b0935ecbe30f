package dev.sitegate.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Result;
import dev.sitegate.site.Step;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A change that crosses another message, or the loss of the register. */
class CrossingChangesTest extends RegisterFixture {
  @Test
  void aReapplyBeforeTheFirstBuildKeepsWhatItLeavesOut() {
    admit("A", "B");
    admit(saying(NEW));
    admit(saying("'update':true,'members':['m@x.example'],'fields':{'city':'Oslo'}"));
    admit(saying("'name':'Old','reapply':true"));

    assertThat(record().current().owners()).isEqualTo(List.of("lead@x.example"));
    assertThat(record().current().members()).isEqualTo(List.of("m@x.example"));
    assertThat(record().current().fields()).isEqualTo(Map.of("city", "Oslo"));
  }

  @Test
  void aRequestThatALateOffboardHasVoidedDoesNotHoldUpTheLine() {
    admit("A", "B");
    admit(saying(NEW));
    FakeDelivery offboard = saying("'offboard':true");
    admit(saying("'name':'Corrected'"));
    admit(offboard);
    admit("D");

    finish("A");
    build(Outcome.COMPLETED);
    assertThat(record().state()).isEqualTo(CustomerRecord.State.CLOSED);
    assertThat(builds.started).contains("D");
  }

  @Test
  void anUpdateDuringABuildWhosePlanWasLostStillRuns() {
    admit(saying(NEW));
    plan();
    register.wipe();
    FakeDelivery update = admit(saying("'update':true,'name':'New'"));
    finish("C");
    assertThat(record().current().name()).isEqualTo("Old");

    admit(update.nextClone());
    build(Outcome.COMPLETED);

    assertThat(builds.started).containsExactly("C", "C");
    assertThat(record().current().name()).isEqualTo("New");
  }

  @Test
  void aFirstMessageIsNotRejectedForTheChangeThatYielded() {
    FakeDelivery first = startFirstBuildByAChange();
    finish("C", Outcome.YIELDED);
    register.wipe();

    admit(first.nextClone());

    assertThat(results).extracting(Result::outcome).doesNotContain(Result.Kind.REJECTED);
    assertThat(builds.run("C").isActive()).isTrue();
    assertThat(record().current().name()).isEqualTo("Old");
  }

  @Test
  void aReadOfDurableThatLagsBehindTheRecordDropsNoChange() {
    admit(saying(NEW));
    plan();
    tableDown = true;
    FakeDelivery early = admit(saying("'update':true,'name':'New'"));
    tableDown = false;
    finish("C");
    admit(saying("'update':true,'members':['m@x.example']"));
    build(Outcome.COMPLETED);
    Run stale = builds.run("C");
    admit(saying("'update':true,'members':[]"));
    build(Outcome.COMPLETED);

    builds.runs.put(C, stale);
    admit(early.nextClone());

    assertThat(record().wanted().request().name()).isEqualTo("New");
  }

  @Test
  void aCustomerClosedBeforeItHadASiteIsNotTakenToHaveOneOnceTheRegisterIsLost() {
    admit(saying(NEW));
    admit(saying("'offboard':true"));
    build(Outcome.COMPLETED);
    Run run = builds.run("C");
    builds.runs.put(
        C,
        new Run(
            run.ticket(),
            run.createdAt(),
            run.updatedAt(),
            run.progress().with(Progress.BuildOutput.NOTHING)));
    register.wipe();

    admit(saying("'reopen':true"));

    assertThat(registrar().plan(builds.run("C").ticket()).plan().steps())
        .first()
        .isInstanceOf(Step.CreateGroup.class);
  }
}
