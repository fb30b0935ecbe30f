package dev.sitegate.admission;

import dev.sitegate.customer.CustomerId;
import java.util.Optional;
import java.util.Set;

/** The orchestration engine. Reads may lag behind writes, and any call may throw. */
public interface Builds {
  /** The customer's latest run, unless it has been purged. */
  Optional<Run> find(CustomerId id);

  /** The instance IDs of up to {@code limit} Running or Pending builds within the lookback. */
  Set<String> active(int limit);

  /** False if the customer has an active run. A call that throws may still have started one. */
  boolean start(Ticket ticket);
}
