package dev.sitegate.simulation;

import dev.sitegate.admission.Builds;
import dev.sitegate.admission.Decision;
import dev.sitegate.admission.Gate;
import dev.sitegate.admission.Run;
import dev.sitegate.admission.Ticket;
import dev.sitegate.customer.CustomerId;
import java.util.Optional;

/** Starts everything at once, as an app without SiteGate does. */
record NoGate(Builds builds) implements Gate {
  @Override
  public Optional<Run> lastRun(CustomerId id) {
    return builds.find(id.instanceId());
  }

  @Override
  public Decision enter(Ticket ticket, int wakeUp) {
    return builds.start(ticket) ? new Decision.Started(0, 0) : Decision.Drop.BUILDING;
  }
}
