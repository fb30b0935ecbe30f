package dev.sitegate.sandbox.tenant;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What was accepted and is seen to later: at the second poll, or when its time has come. */
final class PendingChange {
  private final List<Runnable> changes = new ArrayList<>();
  private Instant due = Instant.MAX;
  private boolean polled;

  /** Whatever is under way starts over with it. */
  void start(Runnable change, Instant due) {
    changes.add(change);
    this.due = due;
    polled = false;
  }

  /** Whether it is reported as done. The first poll never says so. */
  boolean poll() {
    boolean done = polled;
    polled = true;
    if (done) {
      finish();
    }
    return done;
  }

  boolean finishIfDue(Instant now) {
    if (now.isBefore(due)) {
      return false;
    }
    finish();
    return true;
  }

  private void finish() {
    changes.forEach(Runnable::run);
    changes.clear();
  }
}
