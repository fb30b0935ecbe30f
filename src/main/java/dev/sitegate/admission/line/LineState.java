package dev.sitegate.admission.line;

import static java.util.Objects.requireNonNullElse;

import dev.sitegate.admission.Rules;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that the workers share, but for the waiters. It is stored as one value and changed by one
 * conditional write, which is what makes the cap exact on any number of workers.
 */
public record LineState(Slots slots, Controls controls, History history, Census census) {
  public static final LineState EMPTY =
      new LineState(
          Slots.EMPTY, new Controls(false, null), History.EMPTY, new Census(0, Instant.EPOCH));

  /** What operators have set. Their cap, if any, overrides the settings. */
  public record Controls(boolean paused, @Nullable Integer cap) {}

  /** How many waited at the last sweep. */
  public record Census(int waiting, Instant at) {}

  /** The cap in force. */
  public int cap(Rules rules) {
    return requireNonNullElse(controls.cap(), rules.cap());
  }

  /** How many builds may start now. */
  int free(Rules rules) {
    return controls.paused() ? 0 : Math.max(0, cap(rules) - slots.claims().size());
  }

  public LineState with(Slots changed) {
    return new LineState(changed, controls, history, census);
  }

  public LineState with(Controls changed) {
    return new LineState(slots, changed, history, census);
  }

  LineState with(History changed) {
    return new LineState(slots, controls, changed, census);
  }

  LineState with(Census changed) {
    return new LineState(slots, controls, history, changed);
  }
}
