package dev.sitegate.azure.graph;

import dev.sitegate.message.CustomerId;
import dev.sitegate.site.Cost;
import dev.sitegate.site.Permission;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepContext;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.TenantException;
import java.util.List;

/**
 * All of a plan, while the tenant cannot say whether the customer has a site. As a step, the
 * question waits out throttling and fails as any other does. Once it is answered, the build is
 * planned anew.
 */
public record LookUpStep(CustomerId customerId) implements Step {
  @Override
  public String name() {
    return "look-up";
  }

  @Override
  public Cost cost() {
    return Cost.DIRECTORY_READ;
  }

  @Override
  public List<Permission> permissions() {
    return List.of(Permission.GROUPS);
  }

  @Override
  public void run(StepContext context) {
    FinishedMarker markers = new FinishedMarker(context.graph());
    markers.find(customerId).ifPresent(markers::withUrl);
    throw new TenantException(new StepResult.Outdated());
  }
}
