package dev.sitegate.gate;

import dev.sitegate.message.MessageStamp;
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

  MessageStamp sent();

  int deferCount();

  /** Which try of a wake-up this is, from 1. It is 0 for any other message. */
  int wakeUp();

  /** Whether a build that yielded sent it, or the message that it is a clone of. */
  boolean isRequeued();

  /** Schedules a clone, with a defer count one higher. A clone is never a wake-up. */
  void defer(Duration delay);

  /** Copies the message to the rejected queue. */
  void reject(String reason);
}
