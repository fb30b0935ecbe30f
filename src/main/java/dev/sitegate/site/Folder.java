package dev.sitegate.site;

import java.util.List;

/**
 * A folder in a library.
 *
 * @param path from the top of the library, empty for the top itself
 */
public record Folder(ListName library, List<String> path) {
  Cost costToList() {
    return (library.namesDefaultLibrary() ? Cost.READ : Cost.LISTING).plus(Cost.LISTING);
  }

  /** For example {@code Documents/Contracts}. */
  @Override
  public String toString() {
    return path.isEmpty() ? library.name() : library + "/" + String.join("/", path);
  }
}
