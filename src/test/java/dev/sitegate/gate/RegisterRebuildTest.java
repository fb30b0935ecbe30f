package dev.sitegate.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.message.CustomerId;
import dev.sitegate.operations.RegisterRebuild;
import dev.sitegate.site.FinishedSite;
import dev.sitegate.site.Site;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.Tenant;
import dev.sitegate.site.TenantAccess;
import dev.sitegate.site.TenantException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The tenant lists A and B, and then C, whose marker is the first release's. */
class RegisterRebuildTest extends LineFixture {
  private StepResult trouble;

  private final Tenant markers =
      new Tenant() {
        @Override
        public StepResult run(Step step, Site site) {
          throw new AssertionError("a rebuild runs no step");
        }

        @Override
        public <T> T read(Function<TenantAccess, T> reads) {
          throw new AssertionError("a rebuild reads no site");
        }

        @Override
        public boolean hasFinishedSite(CustomerId id) {
          return true;
        }

        @Override
        public Optional<FinishedSite> findFinishedSite(CustomerId id) {
          return Optional.of(site(id.value(), "https://x/asked"));
        }

        @Override
        public FinishedSite.Page finishedSites(String after) {
          tenantReads++;
          if (trouble != null) {
            throw new TenantException(trouble);
          }
          return after.isEmpty()
              ? new FinishedSite.Page(
                  List.of(site("A", "https://x/a"), site("B", "https://x/b")), "2")
              : new FinishedSite.Page(List.of(site("C", null)), null);
        }
      };

  @Test
  void itEntersWhatTheRegisterLacksAndOverwritesNothing() {
    admit("A");
    CustomerRecord known = record("A");

    assertThat(page("")).isEqualTo(new RegisterRebuild.Page(2, 1, "2", null));
    assertThat(page("2")).isEqualTo(new RegisterRebuild.Page(1, 1, null, null));

    assertThat(record("A")).isEqualTo(known);
    assertThat(record("B").state()).isEqualTo(CustomerRecord.State.DONE);
    assertThat(record("C").site().url()).isEqualTo("https://x/asked");
    assertThat(page("").entered()).isZero();
  }

  @Test
  void aBuildThatIsStillOnRecordIsPreferredToTheMarker() {
    admit("A");
    finish("A");
    register.wipe();

    page("");

    assertThat(record("A").current().name()).isEqualTo("Customer A");
    assertThat(record("B").current().name()).isEqualTo("Marked");
  }

  @Test
  void throttlingIsHandedToTheCallerAndHonouredUntilItEnds() {
    trouble = new StepResult.Throttled(Duration.ofSeconds(30));
    assertThat(page("2").next()).isEqualTo("2");

    trouble = null;
    clock.advance(Duration.ofSeconds(10));
    assertThat(page("2").setback().retryAfterSeconds()).isEqualTo(20);
    assertThat(tenantReads).isOne();

    clock.advance(Duration.ofSeconds(20));
    assertThat(page("2").entered()).isOne();
  }

  @Test
  void aLastingFaultIsARefusal() {
    trouble = new StepResult.Permanent("grant the permission");

    assertThatThrownBy(() -> page("")).hasMessageEndingWith("listed: grant the permission");
  }

  private RegisterRebuild.Page page(String after) {
    return new RegisterRebuild(Optional.of(line()), runs(), registrar(), markers, clock)
        .page(after);
  }

  private CustomerRecord record(String id) {
    return registrar().register().find(new CustomerId(id)).orElseThrow();
  }

  private static FinishedSite site(String id, String url) {
    return new FinishedSite(new CustomerId(id), "Marked", null, false, "g", url);
  }
}
