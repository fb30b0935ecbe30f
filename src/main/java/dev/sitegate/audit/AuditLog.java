package dev.sitegate.audit;

import dev.sitegate.message.CustomerId;
import dev.sitegate.message.MessageStamp;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the entries are kept. Any call may throw. */
public interface AuditLog {
  /** Adds the entry, or replaces the one with its ID. */
  void put(AuditEntry entry);

  /** One customer's entries or everyone's, in the order of their IDs, from after the one given. */
  List<AuditEntry> list(@Nullable CustomerId customer, String after, int limit);

  default AuditEntry.Page page(@Nullable CustomerId customer, String after, int limit) {
    List<AuditEntry> entries = list(customer, after, limit + 1);
    return entries.size() > limit
        ? new AuditEntry.Page(entries.subList(0, limit), entries.get(limit - 1).id())
        : new AuditEntry.Page(entries, null);
  }

  /**
   * The action that a message says it was sent for, if there is one and it was not about another
   * customer.
   */
  default Optional<AuditEntry> actionBehind(MessageStamp sent, CustomerId customer) {
    return Optional.ofNullable(sent.messageId())
        .filter(id -> id.matches("[0-9a-f]{24}"))
        .flatMap(
            id ->
                list(null, id.substring(0, 23), 1).stream()
                    .filter(entry -> entry.id().equals(id))
                    .findFirst())
        .filter(entry -> entry.customerId() == null || entry.customerId().equals(customer));
  }
}
