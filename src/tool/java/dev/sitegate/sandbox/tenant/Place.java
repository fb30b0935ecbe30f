package dev.sitegate.sandbox.tenant;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whatever can have permissions of its own.
 *
 * @param path such as {@code Documents/Contracts}; empty for the site, and with its ID for a name
 *     for the item of a plain list
 * @param thing the site, a list, a drive item, or the fields of a plain list's item
 */
record Place(SiteContent site, String path, Object thing, @Nullable Place parent) {
  static Place of(SiteContent site) {
    return new Place(site, "", site, null);
  }

  static Place of(SiteContent site, SiteList list) {
    return of(site).child(list.title, list);
  }

  static Place at(SiteContent site, String path) {
    return Refusal.found(of(site).andBelow().filter(it -> it.path.equalsIgnoreCase(path)), path);
  }

  Stream<Place> children() {
    if (thing instanceof SiteContent) {
      return site.lists.stream().map(list -> child(list.title, list));
    } else if (thing instanceof SiteList list && !list.library) {
      return list.items.stream().map(item -> child(list.idOf(item), item));
    }
    return isListItem()
        ? Stream.empty()
        : driveItem().children.stream().map(it -> child(it.name, it));
  }

  Stream<Place> below() {
    return children().flatMap(Place::andBelow);
  }

  Stream<Place> andBelow() {
    return Stream.concat(Stream.of(this), below());
  }

  String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  boolean isListItem() {
    return thing instanceof Map;
  }

  /** Of a library, a folder or a file. */
  DriveItem driveItem() {
    return thing instanceof SiteList library ? library.root : (DriveItem) thing;
  }

  boolean inherits() {
    return parent != null && !Permissions.of(site).unique.containsKey(thing);
  }

  /** The levels of each login, from the nearest place that has permissions of its own. */
  Map<String, Set<String>> grants() {
    Permissions permissions = Permissions.of(site);
    if (parent == null) {
      return permissions.ofTheSite;
    }
    Map<String, Set<String>> own = permissions.unique.get(thing);
    return own == null ? parent.grants() : own;
  }

  /** It does nothing to what has permissions of its own already. */
  void breakInheritance(boolean copy) {
    if (inherits()) {
      Map<String, Set<String>> own = new LinkedHashMap<>();
      if (copy) {
        grants().forEach((login, levels) -> own.put(login, new TreeSet<>(levels)));
      }
      Permissions.of(site).unique.put(thing, own);
    }
  }

  /** Sharing what inherits its permissions copies them first. */
  void share(String login, String level) {
    Refusal.unless(Permissions.LEVELS.contains(level), "Cannot find the level.");
    breakInheritance(true);
    grants().computeIfAbsent(login, first -> new TreeSet<>()).add(level);
  }

  private Place child(String name, Object child) {
    return new Place(site, path.isEmpty() ? name : path + "/" + name, child, this);
  }
}
