package dev.sitegate.admission;

import dev.sitegate.customer.CustomerId;
import java.util.Optional;

/** A policy for keeping builds within the cap. */
public interface Gate {
  Optional<Run> lastRun(CustomerId id);

  /** Starts the build if there is room. */
  Decision enter(Ticket ticket);
}
