package dev.sitegate.gate;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a run ended. */
public enum Outcome {
  COMPLETED,
  /** It gave up, or was terminated or evicted. */
  FAILED,
  CANCELLED,
  /** It had no slot, and put its request back on the queue. */
  YIELDED;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
