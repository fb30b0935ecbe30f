package dev.sitegate.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.Finding;
import dev.sitegate.azure.servicebus.QueueProbe;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class CheckTest {
  private static final Finding OTHERWISE = Finding.fault("check", "it failed", "mend it");

  @Test
  void aCheckThatHangsIsGivenUpOn() {
    Check hanging =
        new Check(
            () -> {
              new CountDownLatch(1).await();
              return List.of();
            },
            OTHERWISE);

    assertThat(Check.runAll(List.of(hanging), Duration.ofMillis(10)))
        .containsExactly(Finding.fault("check", "it failed (no answer within 0s)", "mend it"));
  }

  @Test
  void aMalformedConnectionStringIsNotQuoted() {
    Connection bus = Connection.serviceBus(Map.of(Connection.SERVICE_BUS, "s3cret"));
    Check check = new Check(() -> new QueueProbe(bus.namespace(), "q").access(), OTHERWISE);

    assertThat(Check.runAll(List.of(check), Duration.ofMinutes(1)))
        .extracting(Finding::reason)
        .containsExactly("it failed (a connection setting is malformed)");
  }
}
