package dev.sitegate.admission;

import dev.sitegate.customer.CustomerId;

/** What operators can learn of builds under either policy. Any call may throw. */
public interface Runs {
  Past past(CustomerId id);

  /** Where nothing is cancelled or evicted. */
  static Runs of(Builds builds) {
    return id -> Past.of(builds.find(id.instanceId()));
  }
}
