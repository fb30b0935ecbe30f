package dev.sitegate.azure.graph;

import dev.sitegate.site.engine.InventoryStore;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

final class MemoryInventoryStore implements InventoryStore {
  final Map<String, Versioned> byGroup = new ConcurrentHashMap<>();

  @Override
  public Optional<Versioned> find(String groupId) {
    return Optional.ofNullable(byGroup.get(groupId));
  }

  @Override
  public synchronized Optional<String> replace(String groupId, String version, String json) {
    if (!find(groupId).map(Versioned::version).orElse("").equals(version)) {
      return Optional.empty();
    }
    String next = "" + (version.isEmpty() ? 1 : Integer.parseInt(version) + 1);
    byGroup.put(groupId, new Versioned(json, next));
    return Optional.of(next);
  }
}
