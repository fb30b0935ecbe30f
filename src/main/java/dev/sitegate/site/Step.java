package dev.sitegate.site;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/**
 * One piece of a build, with all that it needs. Any step can run twice.
 *
 * <p>Steps live in orchestration histories, so the type names below and the records' component
 * names must not change.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "step")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Step.CreateGroup.class, name = "group"),
  @JsonSubTypes.Type(value = Step.AwaitSite.class, name = "site"),
  @JsonSubTypes.Type(value = Step.AddPeople.class, name = "people"),
  @JsonSubTypes.Type(value = Step.CreateLibraries.class, name = "libraries"),
  @JsonSubTypes.Type(value = Step.CreateFolders.class, name = "folders"),
  @JsonSubTypes.Type(value = Step.MarkFinished.class, name = "finish")
})
public sealed interface Step {
  /** A short label for events and status. */
  String name();

  /**
   * Finds the customer's private group, or creates it.
   *
   * @param nicknames in order of preference; the first that is free gives the site its URL
   * @param owners the first of them that is a user owns the new group
   */
  record CreateGroup(
      String uniqueName,
      String displayName,
      String description,
      List<String> nicknames,
      List<String> owners)
      implements Step {
    @Override
    public String name() {
      return "group";
    }
  }

  /** Asks whether the tenant has made the group's site yet. */
  record AwaitSite() implements Step {
    @Override
    public String name() {
      return "site";
    }
  }

  /** Gives a role in the group to those who lack it. */
  record AddPeople(Role role, List<String> addresses) implements Step {
    @Override
    public String name() {
      return role.plural();
    }
  }

  /** Creates the document libraries that the site lacks. */
  record CreateLibraries(List<Library> libraries) implements Step {
    @Override
    public String name() {
      return "libraries";
    }
  }

  /**
   * Creates the folders that one folder lacks.
   *
   * @param parent the path from the top of the library, empty for the top itself
   */
  record CreateFolders(String library, List<String> parent, List<String> folders) implements Step {
    @Override
    public String name() {
      return "folders in " + location();
    }

    /** For example {@code Documents/Contracts}. */
    public String location() {
      return parent.isEmpty() ? library : library + "/" + String.join("/", parent);
    }
  }

  /** Leaves the marker that tells a finished site from a half-built one. It comes last. */
  record MarkFinished(String customerId) implements Step {
    @Override
    public String name() {
      return "finish";
    }
  }
}
