package dev.sitegate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "stats | unknown command stats",
        "template lint | unknown command lint",
        "demo --fault fire | --fault must be one of throttle, flaky, slow-site, busy-queue, wedge, replication",
        "simulate --policy queue | --policy must be one of line, ladder, none",
        "demo --policy | Missing required parameter for option '--policy' (P)"
      })
  void aMistakeIsNamedAsTheUserWouldTypeIt(String command, String message) {
    Ran ran = Ran.sitegate(List.of(), command.split(" ", -1));
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err().lines()).first().isEqualTo("sitegate: " + message);
    assertThat(ran.out()).isEmpty();
  }

  @Test
  void anUnknownCommandGetsTheListOfCommands() {
    assertThat(Ran.sitegate(List.of(), "help").err()).contains("Commands:", "demo", "doctor");
  }

  @Test
  void aSimulatedLadderIsNotSaidToAdapt() {
    Ran ran =
        Ran.sitegate(List.of(), "simulate", "--customers=2", "--policy=ladder", "--ceiling=5");
    assertThat(ran.out()).contains("cap 2,").doesNotContain("adapting");
  }
}
