package dev.sitegate.gate;

import dev.sitegate.message.CustomerId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds and starts builds in the orchestration engine. Reads may lag behind writes, and any call
 * may throw.
 */
public interface Builds {
  /** The instance's latest run, unless it has been purged. */
  Optional<Run> find(String instanceId);

  /** The instance IDs of up to {@code limit} Running or Pending builds within the lookback. */
  Set<String> active(int limit);

  /** Up to {@code limit} runs that are Failed or Terminated, in no order. */
  List<Run> failed(int limit);

  /** False if the customer has an active run. A call that throws may still have started one. */
  boolean start(BuildInput input);

  /** Deletes the customer's instance, in whatever state. */
  void purge(CustomerId id);

  /** Deletes the Completed instances that were created before this time. */
  void purgeCompleted(Instant before);
}
