package dev.sitegate.release;

import static dev.sitegate.release.UpgradedApp.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.messaging.servicebus.ServiceBusMessage;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.gate.line.Waiter;
import dev.sitegate.message.RequestParser;
import dev.sitegate.sandbox.MemoryLineStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * The release's messages, each on its own merit: the table is empty, and no sweep comes to help.
 */
class ReleasedMessagesIT {
  private final Recording recording = new Recording("0455056");
  private final MemoryLineStore line = new MemoryLineStore();
  private final UpgradedApp app =
      new UpgradedApp(recording, recording.templates(), Duration.ofHours(1), line);

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void clonesRebuildTheLineByAgeAndGoOnCounting() {
    app.post("pause");

    app.send(
        List.of("waiter-a", "waiter-large", "2030/017", "waiter-z").stream()
            .map(id -> Recording.toMessage(recording.message(id, "Source")))
            .toList());

    assertThat(patiently().until(() -> app.events("deferred"), all -> all.size() >= 4))
        .extracting(event -> event.get("deferCount").asInt())
        .containsExactly(3, 3, 3, 3);
    assertThat(app.line()).containsExactly("waiter-z", "2030/017", "waiter-large", "waiter-a");
  }

  @Test
  void aWakeUpStartsItsWaiter() {
    JsonNode wakeUp = recording.message("waiter-promoted", "SiteGateWakeUp");
    Instant firstSeen = Instant.parse(wakeUp.at("/properties/FirstSeenUtc").asText());
    line.join(
        new Waiter(
            RequestParser.parse(wakeUp.get("body").asText().getBytes(UTF_8)),
            firstSeen,
            2,
            null,
            null,
            null,
            null));

    app.send(List.of(Recording.toMessage(wakeUp)));

    patiently().until(() -> app.logged("started"), List.of("waiter-promoted")::equals);
    assertThat(Instant.parse(app.customer("waiter-promoted").get("firstSeenUtc").asText()))
        .isEqualTo(firstSeen);
    assertThat(app.line()).isEmpty();
  }

  @Test
  void aRequeuedMessageOutlastsTheBuildThatSentIt() {
    JsonNode requeued = recording.message("yielding", "SiteGateRequeued");
    app.sandbox.hub().wedgeNext(1);
    app.send(List.of(new ServiceBusMessage(requeued.get("body").asText())));
    patiently().until(() -> app.logged("started"), List.of("yielding")::equals);

    app.send(List.of(Recording.toMessage(requeued)));

    patiently().until(() -> app.events("deferred").size() + app.events("duplicate").size() > 0);
    assertThat(app.events("duplicate")).isEmpty();
  }
}
