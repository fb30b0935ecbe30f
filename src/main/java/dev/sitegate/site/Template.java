package dev.sitegate.site;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a file in {@code templates/} says that a site should hold. */
record Template(@JsonSetter(nulls = Nulls.AS_EMPTY) List<LibraryEntry> libraries) {
  /**
   * A document library and what goes in it.
   *
   * @param folders paths such as {@code Final/Superseded}, whose parents need not be listed
   */
  record LibraryEntry(
      String name,
      @Nullable String description,
      @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> folders) {}
}
