package dev.sitegate.simulation;

import dev.sitegate.Event;
import dev.sitegate.message.CustomerId;
import dev.sitegate.message.Priority;
import dev.sitegate.sandbox.budget.Budget;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Makes the checks that have to wait for a simulation's end, and works out its figures. */
record Scorer(Scenario scenario, Workload workload, Checkers checkers, Instant end) {
  Results score(
      Workload.Bound bound, SimulatedTenant tenant, SimulatedQueue queue, SimulatedTable table) {
    CustomerChecker customers = checkers.customers;
    List<CustomerId> siteless =
        workload.customers.stream()
            .map(customer -> customer.request().customerId())
            .filter(customers::needsSite)
            .toList();
    int unfinished = (int) siteless.stream().filter(customers::hasTrace).count();
    // Only the line gets past a wedged build, and only under faults is a failure sent again.
    if (scenario.changesSites()) {
      siteless.forEach(customers::checkHasSite);
      checkers.life.checkEnds();
    }
    checkers.throttling.checkAllLogged();
    CapChecker.Verdict crowds = checkers.cap.check();
    Collection<Instant> finishes = customers.finishes();
    double all = scenario.customers();
    return new Results(
        scenario.gating(),
        finishes.size(),
        siteless.size() - unfinished,
        unfinished,
        tenant.duplicateSites(),
        crowds.peakActive(),
        crowds.startsOverCap(),
        sinceStart(finishes.stream().max(Instant::compareTo)),
        Event.seconds(bound.makespan()),
        sinceStart(finishes.stream().min(Instant::compareTo)),
        workload.customers.stream().mapToDouble(this::secondsWaited).max().orElseThrow(),
        Event.seconds(bound.maxWait()),
        queue.deliveries() / all,
        checkers.order.outOfOrderStarts(),
        tenant.throttledShare(),
        tenant.unitsSpent() / all,
        60 * tenant.unitsSpent() / Budget.SHAREPOINT_MINUTE.limit(scenario.licences())
            + Event.seconds(scenario.buildTime()),
        table.calls() / all,
        table.conflicts() / all,
        workload.customers.stream()
            .filter(customer -> customer.request().priority() == Priority.HIGH)
            .mapToDouble(this::secondsWaited)
            .max()
            .orElse(0),
        checkers.violations.ofPromisesBy(scenario.gating()));
  }

  /** One who was cancelled before it started has not waited for anything. */
  private double secondsWaited(Workload.Customer customer) {
    CustomerId id = customer.request().customerId();
    Instant unstarted = checkers.customers.needsSite(id) ? end : customer.arrival();
    return Event.seconds(customer.arrival(), checkers.customers.firstStart(id).orElse(unstarted));
  }

  private static double sinceStart(Optional<Instant> time) {
    return Event.seconds(VirtualTime.START, time.orElse(VirtualTime.START));
  }
}
