package dev.sitegate.simulation;

import dev.sitegate.admission.Builds;
import dev.sitegate.admission.Decision;
import dev.sitegate.admission.Gate;
import dev.sitegate.admission.MessageKind;
import dev.sitegate.admission.Outcome;
import dev.sitegate.admission.Ticket;

/** Starts everything at once, as an app without SiteGate does. */
record NoGate(Builds builds) implements Gate {
  @Override
  public Decision admit(Ticket ticket, MessageKind kind) {
    return builds
                .find(ticket.customerId().instanceId())
                .filter(run -> !run.endedAs(Outcome.FAILED))
                .isEmpty()
            && builds.start(ticket)
        ? new Decision.Started(0, 0)
        : Decision.Drop.BUILDING;
  }
}
