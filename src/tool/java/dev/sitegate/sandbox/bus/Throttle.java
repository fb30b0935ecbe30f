package dev.sitegate.sandbox.bus;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** One spell in which a queue refuses sends, schedule requests and peeks. Thread-safe. */
final class Throttle {
  static final String SERVER_BUSY = "com.microsoft:server-busy";
  static final String WORDS =
      "The request was terminated because the entity is being throttled. Error code: 50009."
          + " Please wait 2 seconds and try again.";

  private final Duration length;
  private final InstantSource clock;
  private @Nullable Instant end;

  Throttle(Duration length, InstantSource clock) {
    this.length = length;
    this.clock = clock;
  }

  /** The first of these begins the spell, so that a publisher can fill the queue before it. */
  synchronized boolean refusesRequest() {
    if (end == null) {
      end = clock.instant().plus(length);
    }
    return refusesSend();
  }

  synchronized boolean refusesSend() {
    return end != null && clock.instant().isBefore(end);
  }
}
