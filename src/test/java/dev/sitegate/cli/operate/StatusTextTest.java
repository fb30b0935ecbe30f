package dev.sitegate.cli.operate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.Json;
import dev.sitegate.operations.LinePage;
import dev.sitegate.operations.Status;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatusTextTest {
  private static final Status NOBODY_WAITS =
      Json.read(
          """
          {"nowUtc": "2030-01-01T09:00:00Z", "policy": "line", "cap": 2, "capSource": "setting",
           "throttledUntilUtc": "2030-01-01T09:00:00.400Z", "waiting": 0,
           "meanBuildSeconds": 179.6, "builds": [], "recent": [], "failures": []}
          """,
          Status.class);

  @Test
  void aCustomerWhoJoinedAfterTheCountIsCounted() {
    LinePage.Entry late =
        Json.read(
            """
            {"position": 1, "customerId": "C-1", "name": "N", "firstSeenUtc": "2030-01-01T09:00:00Z"}
            """,
            LinePage.Entry.class);
    assertThat(new StatusText(NOBODY_WAITS, List.of(late)).lines().get(0)).endsWith("1 waiting");
  }

  @Test
  void theMeanBuildTimeIsShownForThePlan() {
    assertThat(new StatusText(NOBODY_WAITS, List.of()).lines())
        .contains("Recent builds took 180s on average.");
  }

  @Test
  void theLastMomentOfARetryAfterCountsAsASecond() {
    assertThat(new StatusText(NOBODY_WAITS, List.of()).lines())
        .contains("Throttled: no build starts for 1s.");
  }
}
