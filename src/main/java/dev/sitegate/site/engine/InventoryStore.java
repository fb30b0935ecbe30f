package dev.sitegate.site.engine;

import java.util.Optional;

/**
 * Where each site's {@link Inventory} is kept, by its group's ID, and each record's backup.
 * Thread-safe. Any call may throw.
 */
public interface InventoryStore {
  /** It takes every write, and keeps none. */
  InventoryStore NONE =
      new InventoryStore() {
        @Override
        public Optional<Versioned> find(String key) {
          return Optional.empty();
        }

        @Override
        public Optional<String> replace(String key, String version, String json) {
          return Optional.of(version);
        }
      };

  record Versioned(String json, String version) {}

  Optional<Versioned> find(String key);

  /**
   * Gives the new version. Empty, with nothing changed, unless the stored one has this version, or
   * is absent and the version is empty.
   */
  Optional<String> replace(String key, String version, String json);
}
