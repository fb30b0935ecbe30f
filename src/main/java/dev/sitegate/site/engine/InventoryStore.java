package dev.sitegate.site.engine;

import java.util.Optional;

/**
 * Where each site's {@link Inventory} is kept, by its group's ID. Thread-safe. Any call may throw.
 */
public interface InventoryStore {
  record Versioned(String json, String version) {}

  Optional<Versioned> find(String groupId);

  /**
   * Gives the new version. Empty, with nothing changed, unless the stored one has this version, or
   * is absent and the version is empty.
   */
  Optional<String> replace(String groupId, String version, String json);
}
