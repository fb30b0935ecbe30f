package dev.sitegate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Json;
import dev.sitegate.cli.demo.Demo;
import dev.sitegate.cli.demo.DemoReport;
import dev.sitegate.cli.demo.LiveProgress;
import dev.sitegate.functions.Setting;
import dev.sitegate.sandbox.Fault;
import dev.sitegate.sandbox.Sandbox;
import dev.sitegate.template.Template;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClientTemplateIT {
  @Test
  void theClientTemplateIsBuiltWholeUnderEveryFaultOfTheTenant() throws Exception {
    Path file = Path.of("templates/client.json").toAbsolutePath();
    StringWriter err = new StringWriter();
    // A wedged build runs no step of any template. DemoIT covers it.
    EnumSet<Fault> faults = EnumSet.complementOf(EnumSet.of(Fault.WEDGE));
    // Waits shrink, but not the limits, which a slow machine would reach.
    Map<Setting, String> settings =
        Map.of(
            Setting.SITEGATE_TEMPLATES,
            file.toString(),
            Setting.SITEGATE_SITE_TIMEOUT,
            "60s",
            Setting.SITEGATE_BUILD_DEADLINE,
            "120s",
            Setting.SITEGATE_STUCK_AFTER,
            "60s",
            Setting.SITEGATE_EVICT_AFTER,
            "90s");

    DemoReport report =
        Demo.run(
            new Sandbox.Options(Duration.ofMillis(100), faults, settings),
            List.of(Template.read(file).sampleRequest("C-1", "Fabrikam").toBody()),
            new LiveProgress(new PrintWriter(err), false));

    assertThat(report.allDone()).as("%s", err).isTrue();
    assertThat(Json.MAPPER.<JsonNode>valueToTree(report).at("/tenant/sites"))
        .hasSize(1)
        .allSatisfy(
            site -> {
              assertThat(site.path("homePage").asText()).isEqualTo("Welcome.aspx");
              assertThat(site.path("navigation").toString())
                  .contains("Engagement", "How we work", "GDPR");
              assertThat(site.path("views").toString()).contains("Overdue", "For my review");
              assertThat(site.path("channels").toString()).contains("Delivery", "Reviews");
              assertThat(site.path("restricted").toString()).contains("Partners only");
            });
  }
}
