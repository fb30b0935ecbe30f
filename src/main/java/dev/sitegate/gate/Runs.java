package dev.sitegate.gate;

import dev.sitegate.message.CustomerId;

/** What operators can learn of builds under either policy. Any call may throw. */
public interface Runs {
  LastBuild past(CustomerId id);

  /** Where nothing is cancelled or evicted. */
  static Runs of(Builds builds) {
    return id -> LastBuild.of(builds.find(id.instanceId()));
  }
}
