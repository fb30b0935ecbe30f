package dev.sitegate.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.customer.CustomerRecord;
import dev.sitegate.customer.Result;
import dev.sitegate.template.Templates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests that take access away do not wait behind new sites, nor for a closed site to reopen. */
class TakingAwayTest extends RegisterFixture {
  private static final String CLOSE = "'offboard':true";
  private static final String REMOVE = "'update':true,'members':['m@x.example']";

  @ParameterizedTest
  @ValueSource(strings = {CLOSE, REMOVE})
  void itGoesAheadOfNewSitesThatHaveWaitedLonger(String keys) {
    askBehindTwoNewSites(keys);
    assertThat(waiting()).containsExactly("C", "D", "E");

    finish("A");
    assertThat(builds.started).containsExactly("C", "A", "B", "C");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"'update':true,'members':['new@x.example']", "'update':true,'name':'New'"})
  void anUpdateThatLetsSomeoneInOrRemovesNobodyWaitsItsTurn(String keys) {
    askBehindTwoNewSites(keys);

    assertThat(waiting()).containsExactly("D", "E", "C");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLOSE + ",'buildPriority':'low'",
        CLOSE + ",'buildPriority':'normal'",
        REMOVE + ",'buildPriority':'normal'"
      })
  void aPriorityThatTheMessageGivesWins(String keys) {
    askBehindTwoNewSites(keys);

    assertThat(waiting()).containsExactly("D", "E", "C");
  }

  @Test
  void anUpdateToAClosedSiteIsAnsweredAndLeavesItClosed() {
    complete(NEW);
    complete(CLOSE);

    results.clear();
    complete(REMOVE);
    assertThat(results).hasSize(1);

    complete("'update':true,'owners':['next@x.example']");
    assertThat(record().applied().owners()).containsExactly("next@x.example");
    assertThat(record().state()).isEqualTo(CustomerRecord.State.CLOSED);
  }

  @Test
  void aClosedSiteCanBeClosedAgain() {
    complete(NEW);
    complete(CLOSE);

    admit(saying(CLOSE));

    assertThat(builds.started).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theResultSaysWhetherTheSiteIsLocked(boolean useAdminApi, @TempDir Path folder)
      throws IOException {
    Files.writeString(folder.resolve("minimal.json"), "{\"useAdminApi\":" + useAdminApi + "}");
    templates = Templates.with(folder.toString());

    complete(NEW);
    complete(CLOSE);
    complete("'reopen':true");

    assertThat(results).extracting(Result::locked).containsExactly(false, useAdminApi, false);
  }

  private void askBehindTwoNewSites(String keys) {
    complete(NEW + ",'members':['m@x.example','leaver@x.example']");
    admit("A", "B", "D", "E");
    admit(saying(keys));
  }

  /** A build that reports its group and site, as a real one does. */
  private void complete(String keys) {
    admit(saying(keys));
    plan();
    Run run = builds.run("C");
    Progress found =
        Progress.at("finish", 1, 1, "https://x.example/sites/c")
            .with(new Progress.BuildOutput("group", List.of()));
    builds.runs.put(C, new Run(run.ticket(), run.createdAt(), clock.instant(), found));
    finish("C");
  }
}
