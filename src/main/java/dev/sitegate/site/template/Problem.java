package dev.sitegate.site.template;

/**
 * One thing that is wrong with a template. Both parts may quote the file.
 *
 * @param path a JSON path, such as {@code $.lists[0].name}
 */
public record Problem(String path, String message) {
  @Override
  public String toString() {
    return path + ": " + message;
  }
}
