package dev.sitegate.sandbox;

import dev.sitegate.site.engine.InventoryStore;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Inventories and records' backups in memory, where no wire is wanted. Thread-safe. */
public final class MemoryInventoryStore implements InventoryStore {
  private final Map<String, Versioned> blobs = new ConcurrentHashMap<>();

  @Override
  public Optional<Versioned> find(String key) {
    return Optional.ofNullable(blobs.get(key));
  }

  @Override
  public synchronized Optional<String> replace(String key, String version, String json) {
    if (!find(key).map(Versioned::version).orElse("").equals(version)) {
      return Optional.empty();
    }
    String next = "" + (version.isEmpty() ? 1 : Integer.parseInt(version) + 1);
    blobs.put(key, new Versioned(json, next));
    return Optional.of(next);
  }

  public void wipe() {
    blobs.clear();
  }
}
