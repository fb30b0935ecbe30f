package dev.sitegate.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.Event;
import dev.sitegate.message.CustomerId;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.TenantException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DedupeTest extends AdmissionFixture {
  @Test
  void anUnknownCustomerGoesOn() {
    admit("A");
    assertThat(builds.started).containsExactly("A");
  }

  @Test
  void anActiveBuildDropsTheMessageEvenWhenTheGateIsFull() {
    admit("A", "B");
    assertThat(admit(message("A")).deferredBy).isNull();
    assertThat(lastEvent()).isInstanceOf(Event.Duplicate.class);
  }

  @Test
  void aCompletedBuildDropsTheMessage() {
    admit("A");
    builds.end("A", Outcome.COMPLETED);
    admit("A");
    assertThat(builds.started).containsExactly("A");
  }

  @Test
  void reapplyGoesOnOnceAndItsStaleCloneDoesNot() {
    admit("A");
    builds.end("A", Outcome.COMPLETED);
    FakeDelivery reapply = admit(reapply("A"));
    builds.end("A", Outcome.COMPLETED);
    admit(reapply.nextClone());
    assertThat(builds.started).containsExactly("A", "A");
  }

  @Test
  void aStaleCloneDoesNotReviveAFailedBuild() {
    FakeDelivery first = admit(message("A"));
    builds.end("A", Outcome.FAILED);
    admit(first.nextClone());
    assertThat(builds.started).containsExactly("A");
  }

  @Test
  void aNewerMessageResumesAFailedBuild() {
    admit("A");
    builds.end("A", Outcome.FAILED);
    admit("A");
    assertThat(builds.started).containsExactly("A", "A");
  }

  @Test
  void aFinishedSiteWithNoHistoryDropsTheMessageUnlessItReapplies() {
    finishedSites = id -> true;
    admit("A");
    admit(reapply("B"));
    assertThat(builds.started).containsExactly("B");
  }

  @Test
  void theTenantIsAskedOnFirstSightAndNeverForAClone() {
    admit("A", "B");
    tenantReads = 0;
    admit(admit(admit(message("C")).nextClone()).nextClone());
    assertThat(tenantReads).isOne();
  }

  @Test
  void aStaleCloneIsDroppedAndNotRejectedIfItsTemplateHasGone() {
    FakeDelivery clone =
        messageOf("{\"customerId\":\"A\",\"name\":\"N\",\"template\":\"gone\"}".getBytes(UTF_8))
            .nextClone();
    admit("A");
    assertThat(admit(clone).rejectedFor).isNull();
    assertThat(lastEvent()).isInstanceOf(Event.Duplicate.class);
  }

  @Test
  void aThrottledLookUpIsLoggedAndTheBuildGoesOn() {
    finishedSites =
        id -> {
          throw new TenantException(new StepResult.Throttled(Duration.ofSeconds(7)));
        };
    admit("A");
    assertThat(builds.started).containsExactly("A");
    assertThat(events)
        .contains(new Event.Throttled(new CustomerId("A"), "provision-customer-A", "look-up", 7));
  }
}
