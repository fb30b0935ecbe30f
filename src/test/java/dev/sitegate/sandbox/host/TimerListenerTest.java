package dev.sitegate.sandbox.host;

import static dev.sitegate.sandbox.host.RunningHost.SOON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.azure.functions.annotation.TimerTrigger;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimerListenerTest {
  public static class Sweep {
    @FunctionName("Sweep")
    public void run(@TimerTrigger(name = "timer", schedule = "%EVERY%") String timer) {
      throw new IllegalStateException(timer);
    }
  }

  @AutoClose private final RunningHost app = new RunningHost();

  @Test
  void aTimerFiresAgainAfterAFailureAndItsThreadEndsWithTheHost() {
    FunctionHost host = app.start(new Sweep(), Map.of("EVERY", "*/1 * * * * *"));

    SOON.until(() -> app.log.size() >= 2);
    host.close();

    assertThat(app.log).allMatch(line -> line.contains("\"IsPastDue\":false"));
    SOON.until(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("function-host")));
  }

  @ParameterizedTest
  @CsvSource({
    "0 * * * * *,    10:00:00,   10:01:00",
    "0 * * * * *,    10:00:59.9, 10:01:00",
    "*/5 * * * * *,  10:00:05,   10:00:10",
    "*/25 * * * * *, 10:00:51,   10:01:00",
    "00:01:30,       10:00:07,   10:01:37"
  })
  void aScheduleGivesTheNextFiring(String schedule, String now, String next) {
    assertThat(Schedule.parse(schedule).next(at(now))).isEqualTo(at(next));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0 0 * * * *", "*/0 * * * * *", "00:00:00", "1m"})
  void anyOtherScheduleIsRefused(String schedule) {
    assertThatThrownBy(() -> app.start(new Sweep(), Map.of("EVERY", schedule)))
        .hasMessageEndingWith("not \"" + schedule + '"');
  }

  private static Instant at(String time) {
    return Instant.parse("2026-01-01T" + time + "Z");
  }
}
