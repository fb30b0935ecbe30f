package dev.sitegate.site;

/** A list or a document library, by the name that its template gives it. */
public record ListName(String name, boolean library) {
  /** Stands for the library that every site is born with, whatever its language calls it. */
  public static final String DEFAULT_LIBRARY = "Documents";

  public boolean namesDefaultLibrary() {
    return library && DEFAULT_LIBRARY.equalsIgnoreCase(name);
  }

  Cost costToFind() {
    return namesDefaultLibrary() ? Cost.READ.times(2) : Cost.LISTING;
  }

  @Override
  public String toString() {
    return name;
  }
}
