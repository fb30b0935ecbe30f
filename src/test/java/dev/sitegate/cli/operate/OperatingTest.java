package dev.sitegate.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Event;
import dev.sitegate.GraphFailure;
import dev.sitegate.cli.Ran;
import dev.sitegate.sandbox.RunningSandbox;
import dev.sitegate.sandbox.tenant.Mishap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operator's commands against the sandbox. */
class OperatingTest {
  private static final String ODD_ID = "2024/017 a+b&c";

  private final RunningSandbox running = new RunningSandbox(Map.of());

  @AfterEach
  void stop() {
    running.close();
  }

  @Test
  void anOperatorSteersTheLine() {
    assertThat(sitegate("pause").exit()).isZero();
    running.publish("C-1", "C-2", ODD_ID);
    running.awaitValue(this::status, status -> status.get("line").size() == 3);

    assertThat(sitegate("promote", ODD_ID).exit()).isZero();
    assertThat(sitegate("cancel", "C-1", "--json").json().get("action").asText())
        .isEqualTo("cancel");
    assertThat(sitegate("cap", "1").exit()).isZero();
    assertThat(sitegate("status").out())
        .containsSubsequence("0 of 1 slots in use, 2 waiting", "PAUSED", ODD_ID, "promoted", "C-2");
    assertThat(sitegate("show", "C-2").out()).containsPattern("Position +2");
    assertThat(sitegate("show", "C-1").out()).contains("cancelled");

    assertThat(sitegate("cap", "--reset").exit()).isZero();
    assertThat(status().get("cap").asInt()).isEqualTo(2);
    assertThat(sitegate("resume").exit()).isZero();
    assertThat(running.awaitValue(() -> sitegate("show", ODD_ID).out(), s -> s.contains("Ended")))
        .contains("done", "https://");
    assertThat(sitegate("reapply", ODD_ID).exit()).isZero();
    running.awaitEvents(Event.Started.class, 3);

    assertThat(sitegate("show", "nobody").err()).hasLineCount(1).contains("No customer");
    assertThat(sitegate("cap", "0").exit()).isEqualTo(2);
    assertThat(sitegate("retry").exit()).isEqualTo(2);
  }

  @Test
  void aWaitReportsEveryOutcomeAndAFailureCanBeRetried(@TempDir Path folder) throws IOException {
    Path report = folder.resolve("report.csv");
    Path file =
        Files.writeString(
            folder.resolve("customers.jsonl"),
            """
            {"customerId": "good", "name": "Crème"}
            {"customerId": "good", "name": "Crème"}
            {"customerId": "ownerless", "name": "B", "owners": "lee@other.example"}
            {"customerId": "odd", "name": "C", "template": "absent"}
            """);

    Ran publish = sitegate("publish", file.toString(), bus(), "--report=" + report);

    assertThat(publish.exit()).isOne();
    assertThat(publish.out()).contains("1 of 3 completed, 1 failed, 1 rejected.");
    assertThat(Files.readAllLines(report))
        .satisfiesExactly(
            header ->
                assertThat(header)
                    .isEqualTo("\uFEFFcustomerId,name,outcome,siteUrl,reason,warnings"),
            row -> assertThat(row).startsWith("good,Crème,completed,https://"),
            row -> assertThat(row).startsWith("ownerless,B,failed,,").contains("owner"),
            row -> assertThat(row).startsWith("odd,C,rejected,,").contains("template"));
    assertThat(sitegate("show", "ownerless").exit()).isOne();

    // Rejected again, since the template is still absent: once, and not in a loop.
    assertThat(Ran.sitegate(List.of(bus()), "rejected", "--resubmit", "all").out())
        .contains("1 of 1 resubmitted");
    assertThat(running.awaitEvents(Event.Rejected.class, 2)).hasSize(2);

    running.sandbox.tenant().admin().addUser("lee@other.example", "lee@other.example");
    assertThat(sitegate("retry", "--all").exit()).isZero();
    running.awaitValue(() -> sitegate("show", "ownerless").out(), shown -> shown.contains("done"));
  }

  @Test
  void aFailureLeadsWithWhatToDoAndKeepsGraphsReply() {
    running
        .sandbox
        .tenant()
        .failAlways(
            request -> true,
            new Mishap.Worded(403, "Authorization_RequestDenied", "Insufficient privileges"));
    running.publish("C-1");

    GraphFailure logged = running.awaitEvents(Event.Failed.class, 1).get(0).graph();

    assertThat(running.awaitValue(() -> sitegate("show", "C-1").out(), s -> s.contains("Ended")))
        .startsWith("The build failed: Graph denied access: grant")
        .containsSubsequence(
            "Group.ReadWrite.All",
            "GET /v1.0/groups",
            "403 Authorization_RequestDenied: Insufficient privileges",
            "request-id " + logged.requestId());
    assertThat(status().at("/failures/0/graph/requestId").asText()).isEqualTo(logged.requestId());
    assertThat(running.events(Event.Warning.class))
        .extracting("step", "graph.status")
        .containsOnly(tuple("look-up", 403));
  }

  @Test
  void aBuildThatCannotLookItsCustomerUpAtFirstGoesOnOnceItCan() {
    // At first sight, for the plan, and twice as a step.
    for (int failure = 0; failure < 4; failure++) {
      running.sandbox.tenant().failOnce(request -> true, new Mishap.Status(500));
    }
    running.publish("C-1");

    running.awaitEvents(Event.Completed.class, 1);

    assertThat(running.events(Event.Warning.class))
        .extracting("step")
        .containsOnly("look-up")
        .hasSize(4);
    assertThat(running.sandbox.tenant().report().sites())
        .singleElement()
        .matches(site -> site.finished());
  }

  private JsonNode status() {
    return sitegate("status", "--json").json();
  }

  private String bus() {
    return "--connection-string=" + running.sandbox.bus().connectionString();
  }

  private Ran sitegate(String... args) {
    return Ran.sitegate(
        List.of("--url=" + running.sandbox.appUrl(), "--key=" + running.sandbox.functionKey()),
        args);
  }
}
