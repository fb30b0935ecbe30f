package dev.sitegate.customer;

import dev.sitegate.audit.AuditEntry;
import dev.sitegate.message.MessageStamp;
import dev.sitegate.message.Work;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one message. It is written with the change that decides it, and told afterwards,
 * so no message gets two outcomes. It is then kept for as long as a clone of that message may
 * return.
 *
 * @param token that of the build which took the message up, or empty
 * @param changes what the message changed, or would have
 */
public record Answer(
    MessageStamp sent,
    String digest,
    Work work,
    Result.Kind outcome,
    Instant at,
    @Nullable String reason,
    String token,
    List<AuditEntry.Change> changes,
    boolean told) {

  /** A clone of a rejected message goes to the rejected queue too, and needs the reason. */
  Answer asTold() {
    return new Answer(
        sent,
        digest,
        work,
        outcome,
        at,
        outcome == Result.Kind.REJECTED ? reason : null,
        "",
        List.of(),
        true);
  }

  /** A message with the same stamp that was first seen later is a retry. */
  boolean covers(Edit message) {
    return sent.isSameAs(message.sent()) && !message.firstSeen().isAfter(at);
  }
}
