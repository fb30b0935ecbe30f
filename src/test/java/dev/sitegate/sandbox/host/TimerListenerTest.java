package dev.sitegate.sandbox.host;

import static dev.sitegate.sandbox.host.RunningHost.SOON;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.azure.functions.annotation.TimerTrigger;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TimerListenerTest {
  public static class Sweep {
    @FunctionName("Sweep")
    public void run(@TimerTrigger(name = "timer", schedule = "0 * * * * *") String timer) {
      throw new IllegalStateException(timer);
    }
  }

  @AutoClose private final RunningHost app = new RunningHost();

  @Test
  void aTimerFiresAgainAfterAFailureAndItsThreadEndsWithTheHost() {
    FunctionHost host = app.start(new Sweep(), Map.of());

    SOON.until(() -> app.log.size() >= 2);
    host.close();

    assertThat(app.log).allMatch(line -> line.contains("\"IsPastDue\":false"));
    SOON.until(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("function-host")));
  }
}
