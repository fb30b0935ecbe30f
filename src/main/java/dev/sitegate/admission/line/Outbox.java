package dev.sitegate.admission.line;

import java.time.Duration;

/** The messages that the line itself puts on the queue. */
public interface Outbox {
  /** Sends the waiter's request ahead of its clone. {@code attempt} counts from 1. */
  void wake(Waiter waiter, int attempt, Duration delay);

  /** Sends the request of a build that yields. It is then the only record of that customer. */
  void requeue(Waiter waiter, Duration delay);
}
