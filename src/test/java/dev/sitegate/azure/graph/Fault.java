package dev.sitegate.azure.graph;

import dev.sitegate.site.Plan;
import dev.sitegate.site.Site;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import java.util.function.Supplier;

/** The seams at which a fault can be planted in a {@link RandomLife}. */
interface Fault {
  Fault NONE = new Fault() {};

  default String sent(String message) {
    return message;
  }

  default Plan planned(Plan plan, String message) {
    return plan;
  }

  default StepResult attempt(Step step, Site site, Builds builds, Supplier<StepResult> real) {
    return real.get();
  }

  default String stored(String inventory) {
    return inventory;
  }
}
