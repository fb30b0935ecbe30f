package dev.sitegate.simulation;

import dev.sitegate.customer.CustomerId;
import dev.sitegate.site.Site;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.Tenant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The sites. It is harsher than Graph in one way: looking for a site and creating it are two calls,
 * with no unique name to save two builds that race.
 */
final class SimulatedTenant implements Tenant {
  private final Wire wire;
  private final Map<CustomerId, Integer> sites = new HashMap<>();
  private final Set<CustomerId> finished = new HashSet<>();

  SimulatedTenant(Wire wire) {
    this.wire = wire;
  }

  @Override
  public boolean hasFinishedSite(CustomerId id) {
    return wire.call(() -> isFinished(id));
  }

  @Override
  public StepResult run(Step step, Site site) {
    throw new AssertionError("admission runs no step");
  }

  boolean hasSite(CustomerId id) {
    return sites.containsKey(id);
  }

  void create(CustomerId id) {
    sites.merge(id, 1, Integer::sum);
  }

  void finish(CustomerId id) {
    finished.add(id);
  }

  boolean isFinished(CustomerId id) {
    return finished.contains(id);
  }

  int duplicateSites() {
    return sites.values().stream().mapToInt(count -> count - 1).sum();
  }
}
