package dev.sitegate.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.Json;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.RequestParser;
import dev.sitegate.template.Templates;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The release's templates open and plan. {@link UpgradeIT} compares the sites that they build. */
class ReleasedTemplatesTest {
  @Test
  void minimal() {
    assertThat(plan("waiter-a")).contains("muller-co-waiter-a").doesNotContain("Deliverables");
  }

  @Test
  void standard() {
    assertThat(plan("2030/017"))
        .contains("ReviewStage", "Deliverables", "Superseded", "Hold the kick-off meeting")
        .contains("Welcome to the Müller & Co 2030/017 workspace");
  }

  @Test
  void engagement() {
    assertThat(plan("waiter-z"))
        .contains("client-waiter-z", "lead@contoso.example", "Agreement", "de-DE", "Filings")
        .contains("Timesheet.csv", "Final report", "Working with Müller & Co waiter-z");
  }

  private static String plan(String waiter) {
    Recording recording = new Recording("0455056");
    String body = recording.message(waiter, "Source").get("body").asText();
    CustomerRequest request = RequestParser.parse(body.getBytes(UTF_8));
    return Json.write(
        Templates.with(recording.templates().toString())
            .plan(request, List.of("admin@contoso.example")));
  }
}
