package dev.sitegate.cli.operate;

import dev.sitegate.admission.operations.CustomerView;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sitegate show}: where one customer stands. */
@Command(name = "show", description = "Show where one customer stands. Exits with 1 if it failed.")
public final class ShowCommand implements Callable<Integer> {
  @Mixin private AppOptions app;
  @Mixin private Output output;

  @Parameters(paramLabel = "ID", description = "The customer's ID.")
  private String id;

  @Override
  public Integer call() {
    CustomerView customer = app.client().customer(id);
    output.result(customer, describe(customer));
    return customer.state() == CustomerView.State.FAILED ? ExitCode.SOFTWARE : ExitCode.OK;
  }

  private static List<String> describe(CustomerView customer) {
    boolean showStep = customer.step() != null && customer.state() != CustomerView.State.DONE;
    String step =
        "%s of %s, %s".formatted(customer.stepNumber(), customer.steps(), customer.step());
    return Stream.of(
            row("Customer", customer.customerId()),
            row("Name", customer.name()),
            row("State", customer.state()),
            row("Position", customer.position()),
            row("Starts about", customer.estimatedStartUtc()),
            row("Step", showStep ? step : null),
            row("Reason", customer.reason()),
            row("Site", customer.siteUrl()),
            row("First seen", customer.firstSeenUtc()),
            row("Started", customer.startedUtc()),
            row("Ended", customer.endedUtc()))
        .flatMap(row -> row)
        .toList();
  }

  private static Stream<String> row(String label, @Nullable Object value) {
    Object shown = value instanceof Instant time ? time.truncatedTo(ChronoUnit.SECONDS) : value;
    return Stream.ofNullable(shown).map(known -> "%-13s %s".formatted(label, known));
  }
}
