package dev.sitegate.gate;

import java.time.Duration;

/** A Retry-After that every worker honours. Any call may throw. */
public interface Throttling {
  /** For a caller that has nowhere to share one. */
  Throttling UNSHARED =
      new Throttling() {
        @Override
        public boolean isHeld() {
          return false;
        }

        @Override
        public void hold(Duration retryAfter) {}
      };

  boolean isHeld();

  /** Starts no build for this long. */
  void hold(Duration retryAfter);
}
