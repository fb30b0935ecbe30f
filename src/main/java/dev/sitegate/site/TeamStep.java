package dev.sitegate.site;

import java.util.List;
import java.util.Map;

/** Gives the group a Team, with Teams' own default settings. */
public record TeamStep() implements ContentStep, ObservedStep {
  @Override
  public String name() {
    return "team";
  }

  @Override
  public String assumption() {
    return "team";
  }

  /** Teams has limits of its own, and no price. Its requests are counted with the directory's. */
  @Override
  public Cost cost() {
    return Cost.DIRECTORY_READ.plus(Cost.DIRECTORY_WRITE);
  }

  @Override
  public List<Permission> permissions() {
    return List.of(Permission.GROUPS, Permission.TEAM_MEMBERS);
  }

  @Override
  public boolean waitsWithoutSlot() {
    return true;
  }

  @Override
  public void run(StepContext context) {
    // A second PUT is answered with 409, 502 or 503, which cannot all be told from a fault.
    if (exists(context)) {
      return;
    }
    try {
      context.graph().write("PUT", context.groupPath() + "/team", Map.of());
    } catch (GraphError e) {
      if (e.failure().hasStatus(404)) {
        throw new TenantException(
            new StepResult.NotReady(
                "Teams does not know the group, as it may not for 15 minutes. If that lasts, check"
                    + " that the tenant has Teams, and that the group has a licensed owner",
                e.failure()));
      }
      if (!e.failure().hasStatus(409)) {
        throw e;
      }
    }
  }

  @Override
  public void count(StepContext context, Census census) {
    census.put("the Team", exists(context) ? 1 : 0);
  }

  private static boolean exists(StepContext context) {
    return context.graph().find(context.groupPath() + "/team").isPresent();
  }
}
