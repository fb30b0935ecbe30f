package dev.sitegate.site;

import org.jspecify.annotations.Nullable;

/** A document library to create. */
public record Library(String name, @Nullable String description) {
  /** Stands for the library that every site is born with, whatever its language calls it. */
  public static final String DEFAULT = "Documents";

  public static boolean isDefault(String name) {
    return DEFAULT.equalsIgnoreCase(name);
  }
}
