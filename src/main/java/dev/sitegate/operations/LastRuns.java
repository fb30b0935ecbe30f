package dev.sitegate.operations;

import dev.sitegate.gate.LastBuild;
import dev.sitegate.gate.Run;
import dev.sitegate.gate.Runs;
import dev.sitegate.gate.line.Line;
import dev.sitegate.message.CustomerId;
import java.util.Optional;

/** Finds the build that an operator's action is about, or words the refusal. */
final class LastRuns {
  private final Optional<Line> line;
  private final Runs runs;

  LastRuns(Optional<Line> line, Runs runs) {
    this.line = line;
    this.runs = runs;
  }

  Run of(CustomerId id) {
    LastBuild past = runs.past(id);
    return past.lastRun().orElseThrow(() -> noRun(id, past));
  }

  private RefusedException noRun(CustomerId id, LastBuild past) {
    if (line.flatMap(found -> found.store().find(id)).isPresent()) {
      return new RefusedException(
          RefusedException.Kind.WRONG_STATE, id + " is still waiting for its first build.");
    }
    if (past.cancelledAt().isPresent()) {
      return new RefusedException(
          RefusedException.Kind.WRONG_STATE,
          id + " was cancelled before it started. Publish its message again to build it.");
    }
    return new RefusedException(
        RefusedException.Kind.UNKNOWN,
        "No build is on record for \""
            + id
            + "\". If it was purged, publish the customer's message with \"reapply\": true.");
  }
}
