package dev.sitegate.simulation;

import dev.sitegate.gate.BuildInput;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;

/** Checks that each throttled reply is logged, and that its build waits it out (G5). */
final class ThrottleChecker {
  private final Violations violations;
  private final InstantSource clock;
  private final Map<String, Instant> waitsUntil = new HashMap<>();
  private long unlogged;

  ThrottleChecker(Violations violations, InstantSource clock) {
    this.violations = violations;
    this.clock = clock;
  }

  void replied() {
    unlogged++;
  }

  void logged() {
    unlogged--;
  }

  void toldToWait(BuildInput ticket, Instant until) {
    waitsUntil.put(ticket.token(), until);
  }

  void calledTenant(BuildInput ticket) {
    Instant until = waitsUntil.remove(ticket.token());
    if (until != null && until.isAfter(clock.instant())) {
      violations.add(Guarantee.G5, ticket.customerId() + " asked again within its Retry-After");
    }
  }

  void checkAllLogged() {
    if (unlogged > 0) {
      violations.add(Guarantee.G5, unlogged + " throttled replies were never logged");
    }
  }
}
