package dev.sitegate.admission;

import java.time.Duration;
import java.time.Instant;

/**
 * The message in hand. The caller completes it once {@link Admission} returns, so whatever must
 * outlive it has to be sent by then. Sending throws if the broker cannot be reached.
 */
public interface Delivery {
  String messageId();

  byte[] body();

  /** When the publisher's message reached the queue. Every clone carries it on. */
  Instant firstSeen();

  int deferCount();

  /** Schedules a clone, with a defer count one higher. */
  void defer(Duration delay);

  /** Copies the message to the rejected queue. */
  void reject(String reason);
}
