package dev.sitegate.template;

import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with a template. Any part may quote the file.
 *
 * @param path a JSON path, such as {@code $.lists[0].name}
 * @param file the base that it is in, or null if it is in the template itself
 */
public record Problem(String path, String message, @Nullable String file) {
  public Problem(String path, String message) {
    this(path, message, null);
  }

  Problem in(@Nullable String base) {
    return new Problem(path, message, base);
  }

  @Override
  public String toString() {
    return (file == null ? "" : "in " + file + ", ") + path + ": " + message;
  }
}
