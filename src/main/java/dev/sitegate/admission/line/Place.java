package dev.sitegate.admission.line;

import dev.sitegate.customer.CustomerId;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** A customer's place in line. */
public record Place(
    CustomerId customerId, String name, Instant firstSeen, @Nullable Instant promotedAt) {
  private static final DateTimeFormatter FIXED_WIDTH =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS'Z'").withZone(ZoneOffset.UTC);

  /** Text that sorts as the line does: the latest promotion first, then the oldest, then by ID. */
  public String sortKey() {
    String rank =
        promotedAt == null
            ? FIXED_WIDTH.format(firstSeen)
            : "!" + (Long.MAX_VALUE - promotedAt.toEpochMilli());
    return rank + ":" + customerId.key();
  }
}
