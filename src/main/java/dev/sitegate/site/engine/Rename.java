package dev.sitegate.site.engine;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.SortedMap;

/** A resource's new name. Its key changes, as do the keys of all that is in it. */
public record Rename(ResourceKey from, String to) {
  public ResourceKey target() {
    return from.named(to);
  }

  public <V> void applyTo(SortedMap<ResourceKey, V> resources) {
    for (ResourceKey key : List.copyOf(resources.keySet())) {
      if (key.compareTo(from) == 0) {
        resources.put(target(), requireNonNull(resources.remove(key)));
      } else if (from.holds(key)) {
        String place = target().path() + key.place().substring(from.path().length());
        resources.put(
            new ResourceKey(key.kind(), place, key.name()), requireNonNull(resources.remove(key)));
      }
    }
  }
}
