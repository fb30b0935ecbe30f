package dev.sitegate.cli.trial;

import dev.sitegate.diagnostics.Observation;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code trial} prints. What was not observed is kept apart from the checks, so that no reader
 * takes it for held or for broken.
 */
record TrialReport(
    CustomerId customerId,
    @Nullable String groupId,
    @Nullable String siteUrl,
    boolean passed,
    List<Check> checks,
    List<Unobserved> notObserved,
    String cleanUp) {
  record Check(String name, boolean held, String detail) {}

  record Unobserved(String name, String detail) {}

  private static final String LINE = "%-12s  %-26s  %s";

  static TrialReport of(
      CustomerRequest customer,
      @Nullable String groupId,
      @Nullable String siteUrl,
      Map<String, Observation> observations) {
    List<Check> checks = new ArrayList<>();
    List<Unobserved> notObserved = new ArrayList<>();
    observations.forEach(
        (name, seen) -> {
          if (seen.held() == null) {
            notObserved.add(new Unobserved(name, seen.detail()));
          } else {
            checks.add(new Check(name, seen.held(), seen.detail()));
          }
        });
    boolean passed = checks.stream().allMatch(Check::held);
    return new TrialReport(
        customer.customerId(),
        groupId,
        siteUrl,
        passed,
        checks,
        notObserved,
        cleanUp(customer, groupId));
  }

  static String cleanUp(CustomerRequest customer, @Nullable String groupId) {
    return groupId == null
        ? "If the trial's build made a group, or goes on to, delete it with its site: az ad group delete --group \"%s\""
            .formatted(customer.name())
        : "To delete the trial's group and its site: az ad group delete --group " + groupId;
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    checks.forEach(
        check ->
            lines.add(
                LINE.formatted(check.held() ? "held" : "NOT HELD", check.name(), check.detail())));
    notObserved.forEach(it -> lines.add(LINE.formatted("not observed", it.name(), it.detail())));
    long held = checks.stream().filter(Check::held).count();
    lines.add("");
    lines.add(
        "The trial %s: %d held, %d not held, %d not observed."
            .formatted(
                passed ? "passed" : "failed", held, checks.size() - held, notObserved.size()));
    lines.add(cleanUp);
    return lines;
  }
}
