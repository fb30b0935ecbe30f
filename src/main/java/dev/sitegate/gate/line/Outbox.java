package dev.sitegate.gate.line;

import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.MessageStamp;
import java.time.Duration;

/** Puts SiteGate's own messages on the queue. */
public interface Outbox {
  /** Sends a new request, as a publisher would. */
  void submit(CustomerRequest request);

  /** Sends an old request as a new message, which must not replace a correction that waits. */
  void resubmit(CustomerRequest request, MessageStamp sent);

  /** Sends the waiter's request ahead of its clone. {@code attempt} counts from 1. */
  void wake(Waiter waiter, int attempt, Duration delay);

  /** Sends the request of a build that yields. It is then the only record of that customer. */
  void requeue(Waiter waiter, Duration delay);
}
