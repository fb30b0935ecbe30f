package dev.sitegate.site;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A folder in a library.
 *
 * @param path from the top of the library, empty for the top itself
 */
public record Folder(ListName library, List<String> path) {
  public static final String ON_CONFLICT = "@microsoft.graph.conflictBehavior";

  /** Finds the folder, and lists what is in it. */
  List<JsonNode> children(StepContext context) {
    return context.graph().all(childrenPath(context.drivePath(library)));
  }

  Cost costToList() {
    return Cost.LISTING.times(library.namesDefaultLibrary() ? 1 : 2);
  }

  /** For example {@code Documents/Contracts}. */
  @Override
  public String toString() {
    return path.isEmpty() ? library.name() : library + "/" + String.join("/", path);
  }

  /** The path in Graph of the folder's children, in its library's drive. */
  public String childrenPath(String drivePath) {
    return itemPath(drivePath, path) + "/children";
  }

  /** The same of the folder itself. */
  String itemPath(String drivePath) {
    return itemPath(drivePath, path);
  }

  /** The same of a file's content. */
  String contentPath(String drivePath, String fileName) {
    return child(fileName).itemPath(drivePath) + "/content";
  }

  private static String itemPath(String drivePath, List<String> names) {
    return drivePath
        + "/items/root"
        + (names.isEmpty()
            ? ""
            : names.stream().map(JsonApi::escape).collect(joining("/", ":/", ":")));
  }

  public Folder child(String name) {
    return new Folder(library, Stream.concat(path.stream(), Stream.of(name)).toList());
  }

  /** Whether the other is this or somewhere in it. */
  public boolean holds(Folder other) {
    return (other + "/").toLowerCase(Locale.ROOT).startsWith((this + "/").toLowerCase(Locale.ROOT));
  }
}
