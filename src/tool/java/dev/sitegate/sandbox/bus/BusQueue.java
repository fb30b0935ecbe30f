package dev.sitegate.sandbox.bus;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.base.Strings;
import com.google.common.collect.FluentIterable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.apache.qpid.proton.message.Message;
import org.jspecify.annotations.Nullable;

/**
 * One queue under Service Bus's rules. Thread-safe, and no operation scans it.
 *
 * <p>The methods that settle a message return false when its lock is lost. Messages never expire,
 * and duplicate detection never forgets an ID.
 */
final class BusQueue {
  record Lock(UUID token, StoredMessage message, Instant until, Future<?> expiry) {}

  private final LocalBus.Options options;
  private final ScheduledExecutorService timer;
  private final @Nullable BusQueue deadLetters;

  private final NavigableMap<Long, StoredMessage> all = new TreeMap<>();
  private final Backlog available = new Backlog();
  private final Map<UUID, Lock> locks = new HashMap<>();
  private final Set<String> seenIds = new HashSet<>();
  private final Set<Runnable> idleReceivers = new LinkedHashSet<>();
  private long lastSequenceNumber;
  volatile boolean partitioned;
  volatile Throttle throttle = new Throttle(Duration.ZERO, InstantSource.system());
  final boolean requiresSession;
  final SessionLocks sessions = new SessionLocks(this, available);

  /** A dead-letter sub-queue has no {@code deadLetters} of its own. */
  BusQueue(
      LocalBus.Options options,
      ScheduledExecutorService timer,
      @Nullable BusQueue deadLetters,
      boolean requiresSession) {
    this.requiresSession = requiresSession;
    this.options = options;
    this.timer = timer;
    this.deadLetters = deadLetters;
  }

  /** Why these messages, sent together, are not allowed. Then none of them may be taken. */
  Optional<String> refusal(List<Message> sent) {
    if (requiresSession && sent.stream().anyMatch(m -> Strings.isNullOrEmpty(m.getGroupId()))) {
      return Optional.of("The SessionId was not set on a message, and the entity requires one.");
    }
    return partitioned && sent.stream().map(Message::getGroupId).distinct().count() > 1
        ? Optional.of("A partitioned entity takes no batch with distinct SessionIds.")
        : Optional.empty();
  }

  /** Returns the sequence number. A duplicate gets one too: it is accepted, then dropped. */
  synchronized long send(Message sent) {
    StoredMessage message = StoredMessage.accept(sent, ++lastSequenceNumber, Instant.now());
    if (options.duplicateDetection() && !seenIds.add(message.id())) {
      return message.sequenceNumber();
    }
    if (message.scheduled()) {
      all.put(message.sequenceNumber(), message);
      Future<?> unused = at(message.enqueued(), () -> activate(message));
    } else {
      offer(message);
    }
    return message.sequenceNumber();
  }

  synchronized void cancelScheduled(long sequenceNumber) {
    all.computeIfPresent(sequenceNumber, (number, message) -> message.scheduled() ? null : message);
  }

  /** Shows scheduled and locked messages as well as available ones. */
  synchronized List<StoredMessage> peek(
      long fromSequenceNumber, int count, @Nullable Object session) {
    // A stream over a tail map would first count the whole tail.
    return FluentIterable.from(all.tailMap(fromSequenceNumber).entrySet())
        .filter(entry -> !partitioned || entry.getKey() % 2 == 1)
        .transform(Map.Entry::getValue)
        .filter(message -> session == null || session.equals(message.session()))
        .limit(count)
        .toList();
  }

  synchronized int size() {
    return all.size();
  }

  /** Locks the oldest message. With none to give, runs {@code wake} once, when there is one. */
  synchronized Optional<Lock> lockNext(String session, Runnable wake) {
    Optional<StoredMessage> next = available.poll(session);
    if (next.isEmpty()) {
      wakeLater(wake);
    }
    return next.map(message -> lock(UUID.randomUUID(), message));
  }

  synchronized void wakeLater(Runnable wake) {
    idleReceivers.add(wake);
  }

  synchronized void wakeReceivers() {
    idleReceivers.forEach(Runnable::run);
    idleReceivers.clear();
  }

  Instant lockEnd() {
    return Instant.now().plus(options.lockDuration());
  }

  /** Returns the new end of the lock, unless it is lost. */
  synchronized Optional<Instant> renew(UUID token) {
    settle(token, message -> lock(token, message));
    return Optional.ofNullable(locks.get(token)).map(Lock::until);
  }

  synchronized boolean complete(UUID token) {
    return settle(token, message -> all.remove(message.sequenceNumber()));
  }

  /** Gives back a message that the application never saw, so no delivery is counted. */
  synchronized boolean release(UUID token) {
    return settle(token, this::offer);
  }

  synchronized boolean abandon(UUID token) {
    return settle(token, message -> retry(message.afterFailedDelivery()));
  }

  synchronized boolean deadLetter(UUID token, Map<?, ?> reasons) {
    return settle(token, message -> moveToDeadLetters(message, reasons));
  }

  private boolean settle(UUID token, Consumer<StoredMessage> outcome) {
    Lock lock = locks.remove(token);
    if (lock == null) {
      return false;
    }
    lock.expiry().cancel(false);
    outcome.accept(lock.message());
    return true;
  }

  private Lock lock(UUID token, StoredMessage message) {
    Instant until = lockEnd();
    // In a session, it lasts as long as the session's.
    Future<?> expiry =
        requiresSession ? CompletableFuture.completedFuture(null) : at(until, () -> abandon(token));
    Lock lock = new Lock(token, message, until, expiry);
    locks.put(token, lock);
    return lock;
  }

  private void retry(StoredMessage message) {
    if (message.failedDeliveries() < options.maxDeliveryCount()) {
      offer(message);
    } else {
      moveToDeadLetters(message, Map.of("DeadLetterReason", "MaxDeliveryCountExceeded"));
    }
  }

  private void moveToDeadLetters(StoredMessage message, Map<?, ?> reasons) {
    if (deadLetters == null) {
      offer(message);
    } else {
      deadLetters.offer(message.withProperties(reasons));
      all.remove(message.sequenceNumber());
    }
  }

  private synchronized void activate(StoredMessage message) {
    if (all.remove(message.sequenceNumber()) != null) {
      offer(message.activated(++lastSequenceNumber, Instant.now()));
    }
  }

  private synchronized void offer(StoredMessage message) {
    all.put(message.sequenceNumber(), message);
    available.add(requiresSession ? message.session() : Backlog.NO_SESSION, message);
    wakeReceivers();
  }

  Future<?> at(Instant time, Runnable action) {
    // Rounded up, so that nothing happens early.
    long delay = Duration.between(Instant.now(), time).toMillis() + 1;
    return timer.schedule(action, delay, MILLISECONDS);
  }
}
