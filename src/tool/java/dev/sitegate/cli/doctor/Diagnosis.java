package dev.sitegate.cli.doctor;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sitegate.Finding;
import dev.sitegate.Finding.Severity;
import dev.sitegate.Json;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The doctor's whole answer, as {@code --json} prints it and as lines for people. */
record Diagnosis(
    String hostJson,
    String settings,
    @Nullable URI app,
    @Nullable String constraint,
    List<Entry> findings) {

  /** {@code scope} is "offline" or "live". */
  record Entry(String scope, @JsonUnwrapped Finding finding) {}

  static Diagnosis of(
      String hostJson, String settings, List<Finding> offline, @Nullable URI app, LiveChecks live) {
    return new Diagnosis(
        hostJson,
        settings,
        app,
        live.constraint(),
        Stream.concat(entries("offline", offline), entries("live", live.findings())).toList());
  }

  @JsonProperty
  long faults() {
    return count(Severity.FAULT);
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add("Offline: " + hostJson + " and " + settings);
    addSection("offline", lines);
    lines.add(app == null ? "Live" : "Live: " + app);
    addSection("live", lines);
    if (constraint != null) {
      lines.add("Binding constraint: " + constraint);
    }
    lines.add(
        "Faults: %d. Warnings: %d. Unchecked: %d. Passed: %d."
            .formatted(
                faults(),
                count(Severity.WARNING),
                count(Severity.UNCHECKED),
                count(Severity.PASSED)));
    return lines;
  }

  /** Checks that found the very same thing share a line. */
  private void addSection(String scope, List<String> lines) {
    findings.stream()
        .filter(entry -> entry.scope().equals(scope))
        .map(Entry::finding)
        .collect(
            groupingBy(
                found -> new Finding("", found.severity(), found.reason(), found.fix()),
                LinkedHashMap::new,
                mapping(Finding::check, joining(", "))))
        .forEach(
            (found, checks) -> {
              lines.add(
                  "  %-10s %s: %s"
                      .formatted(Json.nameOf(found.severity()), checks, found.reason()));
              if (found.fix() != null) {
                lines.add("  %-10s Fix: %s".formatted("", found.fix()));
              }
            });
    lines.add("");
  }

  private long count(Severity severity) {
    return findings.stream().filter(entry -> entry.finding().severity() == severity).count();
  }

  private static Stream<Entry> entries(String scope, List<Finding> findings) {
    return findings.stream()
        .sorted(Comparator.comparing(Finding::severity))
        .map(finding -> new Entry(scope, finding));
  }
}
