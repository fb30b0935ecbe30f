package dev.sitegate.gate.line;

import dev.sitegate.customer.Edit;
import dev.sitegate.gate.BuildInput;
import dev.sitegate.gate.Caption;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.MessageStamp;
import dev.sitegate.message.Priority;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request in line, with all that a wake-up needs.
 *
 * @param firstSeen of the message that took the place, whose request may since have been replaced
 * @param obstacle as in {@link Place}
 * @param given as in {@link BuildInput}
 */
public record Waiter(
    CustomerRequest request,
    Instant firstSeen,
    int deferCount,
    @Nullable Instant promotedAt,
    @Nullable MessageStamp sent,
    @Nullable String obstacle,
    @Nullable Caption given) {

  /** The input's request, as its next clone will carry it. */
  static Waiter of(BuildInput input) {
    return new Waiter(
        input.request(),
        input.firstSeen(),
        input.deferCount() + 1,
        null,
        input.sent(),
        null,
        input.given());
  }

  public Place place() {
    Caption caption = Caption.of(request, given);
    return new Place(
        request.customerId(),
        caption.name(),
        firstSeen,
        promotedAt,
        obstacle,
        caption.takesAway() && request.buildPriority() == null
            ? Priority.HIGH
            : request.buildPriority(),
        caption.work());
  }

  public MessageStamp whenSent() {
    return MessageStamp.orFirstSeen(sent, firstSeen);
  }

  /**
   * This waiter once another message for its customer has come. The place stays, the newer request
   * wins, and only a clone changes the defer count.
   */
  public Waiter joinedBy(Waiter other) {
    boolean newer = other.whenSent().isAfter(whenSent());
    boolean current = newer || other.request.equals(request);
    return new Waiter(
        newer ? other.request : request,
        firstSeen,
        other.deferCount > 1 ? other.deferCount : deferCount,
        promotedAt,
        newer ? other.whenSent() : sent,
        current ? other.obstacle : obstacle,
        current && other.given != null ? other.given : given);
  }

  public Waiter withDeferCount(int count) {
    return new Waiter(request, firstSeen, count, promotedAt, sent, obstacle, given);
  }

  public Waiter promoted(Instant at) {
    return new Waiter(request, firstSeen, deferCount, at, sent, obstacle, given);
  }

  Waiter setAside(String reason) {
    return new Waiter(request, firstSeen, deferCount, promotedAt, sent, reason, given);
  }

  Edit edit() {
    return Edit.of(request, whenSent(), firstSeen);
  }
}
