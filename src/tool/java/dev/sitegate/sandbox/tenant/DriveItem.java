package dev.sitegate.sandbox.tenant;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A folder, or a file of which only the size and the digest are kept. */
final class DriveItem {
  final String id = "01" + UUID.randomUUID().toString().replace("-", "").toUpperCase(Locale.ROOT);
  final boolean folder;
  final List<DriveItem> children = new ArrayList<>();
  String name;

  private int bytes;
  private String sha256 = "";

  private DriveItem(String name, boolean folder) {
    this.name = name;
    this.folder = folder;
  }

  static DriveItem folder(String name) {
    return new DriveItem(name, true);
  }

  static DriveItem file(String name, byte[] content) {
    DriveItem file = new DriveItem(name, false);
    file.bytes = content.length;
    file.sha256 = Hashing.sha256().hashBytes(content).toString();
    return file;
  }

  Optional<DriveItem> child(String wanted) {
    return children.stream().filter(child -> child.name.equalsIgnoreCase(wanted)).findFirst();
  }

  /** Adds a child in place of any of its name. A file that is saved over keeps its identity. */
  DriveItem put(DriveItem child) {
    DriveItem kept = child(child.name).filter(old -> !old.folder && !child.folder).orElse(child);
    children.removeIf(old -> old.name.equalsIgnoreCase(child.name));
    kept.name = child.name;
    kept.bytes = child.bytes;
    kept.sha256 = child.sha256;
    children.add(kept);
    return kept;
  }

  void move(DriveItem child, DriveItem to, String newName) {
    DriveRoutes.checkName(newName);
    Refusal.unless(to.folder && !child.holds(to), "An item cannot be moved there.");
    if (to.child(newName).filter(other -> !other.id.equals(child.id)).isPresent()) {
      throw new Refusal(409, "nameAlreadyExists", "Name already exists");
    }
    child.name = newName;
    if (!equals(to)) {
      children.remove(child);
      to.children.add(child);
    }
  }

  private boolean holds(DriveItem item) {
    return equals(item) || children.stream().anyMatch(child -> child.holds(item));
  }

  /** The paths of the folders at any depth below this one, which is at {@code path}. */
  Stream<String> folders(String path) {
    return children.stream()
        .filter(child -> child.folder)
        .flatMap(
            child -> {
              String below = path + "/" + child.name;
              return Stream.concat(Stream.of(below), child.folders(below));
            });
  }

  Stream<SiteReport.File> files(String path) {
    return folder
        ? children.stream().flatMap(child -> child.files(path + "/" + child.name))
        : Stream.of(new SiteReport.File(path, bytes, sha256));
  }

  Map<String, Object> toJson() {
    return folder
        ? Map.of("id", id, "name", name, "folder", Map.of("childCount", children.size()))
        : Map.of("id", id, "name", name, "size", bytes, "file", Map.of());
  }
}
