package dev.sitegate.gate;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** How builds are kept within the cap. */
public enum Policy {
  /** Slots and a line in a table. Clones are only a safety net, so they sleep ever longer. */
  LINE(1, 2, 5, 10, 30, 60, 3 * 60, 6 * 60, 12 * 60, 24 * 60),
  /** Count, then defer. It needs no storage of its own. */
  LADDER(1, 2, 5, 10);

  @SuppressWarnings("ImmutableEnumChecker") // Stream.toList is unmodifiable.
  private final List<Duration> rungs;

  Policy(long... minutes) {
    this.rungs = LongStream.of(minutes).mapToObj(Duration::ofMinutes).toList();
  }

  /** The delays of a message's first deferrals. The last repeats. */
  public List<Duration> rungs() {
    return rungs;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
