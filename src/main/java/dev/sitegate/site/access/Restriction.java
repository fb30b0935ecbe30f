package dev.sitegate.site.access;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sitegate.site.Folder;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * A list, library or folder that only the site's owners and those named may open.
 *
 * @param key the place as the template writes it, so it outlasts a customer's new name
 * @param grants by address, by a group's object ID, or for {@link #MEMBERS}; all in lower case
 */
public record Restriction(String key, Folder folder, SortedMap<String, Level> grants) {
  /** Stands for the site's members. Neither an address nor an ID can be mistaken for it. */
  public static final String MEMBERS = "the site's members";

  /**
   * Narrowest first. SharePoint's Edit would allow deleting the library, so this one is Contribute.
   */
  public enum Level {
    @JsonProperty("read")
    READ(RoleAssignments.READ),
    @JsonProperty("edit")
    EDIT(RoleAssignments.CONTRIBUTE);

    final String id;

    Level(String id) {
      this.id = id;
    }
  }

  public Stream<String> named() {
    return grants.keySet().stream().filter(who -> !who.equals(MEMBERS));
  }
}
