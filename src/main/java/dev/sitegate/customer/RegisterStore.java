package dev.sitegate.customer;

import dev.sitegate.message.CustomerId;
import java.util.List;
import java.util.Optional;

/** Where the register is kept. Each call is atomic, and any call may throw. */
public interface RegisterStore {
  /** It takes every write, and keeps none. */
  RegisterStore NONE =
      new RegisterStore() {
        @Override
        public Optional<Versioned> find(CustomerId id) {
          return Optional.empty();
        }

        @Override
        public boolean replace(String version, CustomerRecord record) {
          return true;
        }

        @Override
        public List<Listing> listings() {
          return List.of();
        }

        @Override
        public List<Listing> listings(CustomerRecord.State state) {
          return List.of();
        }

        @Override
        public VersionedRollouts rollouts() {
          return new VersionedRollouts(Rollouts.NONE, "");
        }

        @Override
        public boolean replaceRollouts(String version, Rollouts rollouts) {
          return true;
        }
      };

  /** A record, and the version that {@link #replace} must be given. */
  record Versioned(CustomerRecord record, String version) {}

  record VersionedRollouts(Rollouts rollouts, String version) {}

  Optional<Versioned> find(CustomerId id);

  /**
   * False, with nothing changed, unless the row still has this version, or is absent and it is
   * empty. It may also lose a race that another customer's record is in.
   */
  boolean replace(String version, CustomerRecord record);

  /** Every customer, in no order. Unlike the other calls, it slows as they grow. */
  List<Listing> listings();

  /** Those in one state. It is quick while they are few. */
  List<Listing> listings(CustomerRecord.State state);

  /** {@link Rollouts#NONE} and an empty version, until the row is first written. */
  VersionedRollouts rollouts();

  /** False, with nothing changed, unless the row still has this version. */
  boolean replaceRollouts(String version, Rollouts rollouts);
}
