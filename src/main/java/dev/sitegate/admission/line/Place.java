package dev.sitegate.admission.line;

import dev.sitegate.customer.CustomerId;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** A customer's place in line. */
public record Place(CustomerId customerId, Instant firstSeen) {
  private static final DateTimeFormatter FIXED_WIDTH =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS'Z'").withZone(ZoneOffset.UTC);

  /** Text that sorts as the line does: oldest first, and by ID among equals. */
  public String sortKey() {
    return FIXED_WIDTH.format(firstSeen) + ":" + customerId.key();
  }
}
