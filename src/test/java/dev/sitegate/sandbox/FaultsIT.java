package dev.sitegate.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.cli.CustomerFile;
import dev.sitegate.cli.demo.Demo;
import dev.sitegate.cli.demo.DemoReport;
import dev.sitegate.cli.demo.LiveProgress;
import dev.sitegate.cli.demo.Timeline;
import dev.sitegate.functions.Setting;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.RequestParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The main job over the wire under each fault, with a minute shrunk further than the demo's. */
class FaultsIT {
  @ParameterizedTest
  @EnumSource(names = {"THROTTLE", "FLAKY", "SLOW_SITE", "REPLICATION", "BUSY_QUEUE"})
  void eachCustomerOfTheExampleGetsExactlyOneFinishedSite(Fault fault) throws InterruptedException {
    List<byte[]> bodies = CustomerFile.rawLines(Path.of("examples/customers.jsonl"));
    Set<CustomerId> ids =
        bodies.stream()
            .map(body -> RequestParser.parse(body).customerId())
            .collect(Collectors.toSet());

    DemoReport report =
        Demo.run(
            new Sandbox.Options(Duration.ofMillis(200), Set.of(fault), Map.of()),
            bodies,
            new LiveProgress(new PrintWriter(new StringWriter()), false));

    assertThat(report.customers()).extracting(DemoReport.Customer::reason).containsOnlyNulls();
    assertThat(report.allDone()).isTrue();
    assertThat(report.customers())
        .extracting(DemoReport.Customer::customerId)
        .containsExactlyInAnyOrderElementsOf(ids);
    assertThat(report.customers()).extracting(DemoReport.Customer::siteUrl).doesNotHaveDuplicates();
    assertThat(report.tenant().sites()).hasSameSizeAs(ids).allMatch(site -> site.finished());
    assertThat(report.peakBuildsAtWork()).isLessThanOrEqualTo(2);
  }

  @Test
  void aWedgedBuildIsEvictedAndRetriedAndTheDemoSaysSo() throws InterruptedException {
    List<byte[]> bodies =
        Stream.of("A", "B").map(id -> CustomerRequest.of(id, id).toBody()).toList();
    Sandbox.Options options =
        new Sandbox.Options(
            Duration.ofMillis(100),
            Set.of(Fault.WEDGE),
            Map.of(Setting.SITEGATE_MAX_CONCURRENT, "1"));

    StringWriter said = new StringWriter();

    DemoReport report = Demo.run(options, bodies, new LiveProgress(new PrintWriter(said), false));
    Timeline.print(report, new PrintWriter(said));

    assertThat(report.allDone()).isTrue();
    assertThat(report.tenant().sites()).hasSize(2);
    assertThat(report.retried()).hasSize(1);
    assertThat(said.toString())
        .containsSubsequence("lost its slot", "as an operator would", "retried: ");
  }
}
