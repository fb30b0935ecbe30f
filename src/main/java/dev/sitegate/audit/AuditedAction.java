package dev.sitegate.audit;

import static java.util.Objects.requireNonNull;

import dev.sitegate.Event;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.Excerpt;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One action on its way into the log. It is entered before it is carried out, so none takes effect
 * unrecorded: if the entry cannot be written, {@link #begin} throws.
 */
public final class AuditedAction {
  private static final Logger LOG = Logger.getLogger(AuditedAction.class.getName());
  private static final int MAX_TEXT = 500;

  /** Who acts. A host key has no ID. */
  public record Actor(String name, @Nullable String id) {}

  private final Optional<AuditLog> log;
  private final Actor actor;
  private final InstantSource clock;
  private final RandomGenerator random;
  private @Nullable AuditEntry begun;

  /** {@code log} is empty under the ladder, where the {@code operator} event is the only record. */
  public AuditedAction(
      Optional<AuditLog> log, Actor actor, InstantSource clock, RandomGenerator random) {
    this.log = log;
    this.actor = actor;
    this.clock = clock;
    this.random = random;
  }

  public void begin(String action, @Nullable CustomerId customer, @Nullable String subject) {
    AuditEntry entry = entry(action, customer, subject);
    log.ifPresent(kept -> kept.put(entry));
    begun = entry;
  }

  /** The ID of its entry, once it has begun. */
  public Optional<String> id() {
    return Optional.ofNullable(begun).map(AuditEntry::id);
  }

  /** The event with who and when. An action on many customers gets an entry for each of them. */
  public Event.Operator signed(Event.Operator event) {
    AuditEntry whole = requireNonNull(begun);
    if (event.customerId() != null && whole.customerId() == null) {
      putIfAble(
          entry(event.action(), event.customerId(), whole.subject()), AuditEntry.Result.DONE, null);
    }
    return event.by(actor.name(), actor.id(), whole.atUtc());
  }

  public void end(AuditEntry.Result result, @Nullable String message) {
    putIfAble(requireNonNull(begun), result, message);
  }

  /** Ends the action as refused. The name and customer serve for one that had not yet begun. */
  public void refuse(String action, @Nullable CustomerId customer, @Nullable String message) {
    putIfAble(
        begun == null ? entry(action, customer, null) : begun, AuditEntry.Result.REFUSED, message);
  }

  /** The action has been carried out or refused by now, and the operator must hear which. */
  private void putIfAble(AuditEntry entry, AuditEntry.Result result, @Nullable String message) {
    try {
      log.ifPresent(kept -> kept.put(entry.ended(result, cut(message))));
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, "The result of an operator's action could not be recorded", e);
    }
  }

  private AuditEntry entry(String action, @Nullable CustomerId customer, @Nullable String subject) {
    Instant now = clock.instant();
    String id = AuditEntry.idAt(now, random.nextInt());
    return new AuditEntry(
        id,
        now,
        actor.name(),
        actor.id(),
        action,
        customer,
        cut(subject),
        AuditEntry.Result.BEGUN,
        null,
        null,
        null,
        null);
  }

  private static @Nullable String cut(@Nullable String text) {
    return text == null ? null : Excerpt.of(text, MAX_TEXT);
  }
}
