package dev.sitegate.diagnostics;

import org.jspecify.annotations.Nullable;

/**
 * What a trial saw of one assumption.
 *
 * @param held null if this run could not observe it
 */
public record Observation(@Nullable Boolean held, String detail) {
  public static Observation holds(String detail) {
    return new Observation(true, detail);
  }

  public static Observation broken(String detail) {
    return new Observation(false, detail);
  }

  public static Observation unobserved(String why) {
    return new Observation(null, why);
  }
}
