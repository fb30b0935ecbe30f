package dev.sitegate.simulation;

import dev.sitegate.gate.BuildInput;
import dev.sitegate.gate.Builds;
import dev.sitegate.gate.Decision;
import dev.sitegate.gate.Gate;
import dev.sitegate.gate.MessageKind;
import dev.sitegate.gate.Outcome;

/** Starts everything at once, as an app without SiteGate does. */
record NoGate(Builds builds) implements Gate {
  @Override
  public Decision admit(BuildInput ticket, MessageKind kind) {
    return builds
                .find(ticket.customerId().instanceId())
                .filter(run -> !run.endedAs(Outcome.FAILED))
                .isEmpty()
            && builds.start(ticket)
        ? new Decision.Started(0, 0)
        : Decision.Drop.BUILDING;
  }
}
