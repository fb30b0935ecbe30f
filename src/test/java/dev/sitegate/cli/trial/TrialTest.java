package dev.sitegate.cli.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.cli.follow.Outcome;
import dev.sitegate.cli.follow.WaitEnd;
import dev.sitegate.diagnostics.Observation;
import dev.sitegate.diagnostics.TrialCustomer;
import dev.sitegate.diagnostics.TrialReading;
import dev.sitegate.message.CustomerRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** How a trial's stages are judged and told. */
class TrialTest {
  private final CustomerRequest customer = TrialCustomer.request(new Random(1), List.of());
  private final List<CustomerRequest> sent = new ArrayList<>();

  @Test
  void aMissingThingIsNamed() {
    TrialReport report = run(request -> true, () -> 0);

    assertThat(broken(report)).containsExactly("site-matches-plan: list Actions is missing");
  }

  @Test
  void whatAReapplyDoublesIsNamed() {
    TrialReport report = run(request -> true, sent::size);

    assertThat(broken(report)).containsExactly("nothing-doubled: list Actions is there 2 times");
  }

  @Test
  void aFailedBuildIsStillReadAndNotReapplied() {
    TrialReport report = run(request -> false, () -> 1);

    assertThat(broken(report)).containsExactly("build: failed: pages: no");
    assertThat(report.notObserved())
        .extracting(TrialReport.Unobserved::name)
        .contains("site-matches-plan", "reapply", "nothing-doubled");
    assertThat(sent).containsExactly(customer);
    assertThat(report.lines()).last().asString().endsWith("az ad group delete --group g-1");
  }

  @Test
  void aFailedReapplyIsNamed() {
    assertThat(broken(run(request -> !request.reapply(), () -> 1)))
        .containsExactly("reapply: failed: pages: no");
  }

  @Test
  void aSiteThatCannotBeReadStillEndsWithHowToDeleteIt() {
    TrialReport report =
        run(
            request -> true,
            () -> {
              throw new IllegalStateException("Graph is down");
            });

    assertThat(broken(report))
        .containsExactly("site-matches-plan: the trial could not go on: Graph is down");
    assertThat(report.cleanUp()).contains("az ad group delete", customer.name());
  }

  private TrialReport run(Predicate<CustomerRequest> completes, LongSupplier lists) {
    ReadBack site =
        new ReadBack(
            step ->
                new TrialReading(
                    1, "g-1", Map.of("list Actions", lists.getAsLong()), Map.of(), null));
    return new Trial(
            customer,
            request -> {
              sent.add(request);
              Outcome.Kind kind =
                  completes.test(request) ? Outcome.Kind.COMPLETED : Outcome.Kind.FAILED;
              return new WaitEnd(
                  "",
                  List.of(new Outcome(request.customerId(), "", kind, null, "pages: no")),
                  null);
            },
            site,
            line -> {})
        .run(() -> Observation.unobserved("no bus"), () -> Observation.unobserved("no bus"));
  }

  private static List<String> broken(TrialReport report) {
    assertThat(report.passed()).isFalse();
    assertThat(report.lines()).anyMatch(line -> line.startsWith("NOT HELD"));
    return report.checks().stream()
        .filter(check -> !check.held())
        .map(check -> check.name() + ": " + check.detail())
        .toList();
  }
}
