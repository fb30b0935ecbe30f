package dev.sitegate.azure.graph;

import dev.sitegate.site.Step;
import java.util.Arrays;
import java.util.List;

/** Every Graph application permission that SiteGate needs, and the steps that need it. */
public enum GraphPermission {
  /** Group.Create is not enough: it does not allow adding people or the marker afterwards. */
  GROUPS(
      "Group.ReadWrite.All",
      List.of(Step.CreateGroup.class, Step.AddPeople.class, Step.MarkFinished.class)),

  /** Turns addresses into users. */
  USERS("User.Read.All", List.of(Step.CreateGroup.class, Step.AddPeople.class)),

  /** The least that can create a library. It includes reading sites and creating folders. */
  SITES(
      "Sites.Manage.All",
      List.of(Step.AwaitSite.class, Step.CreateLibraries.class, Step.CreateFolders.class));

  private final String appRole;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Class<? extends Step>> steps;

  GraphPermission(String appRole, List<Class<? extends Step>> steps) {
    this.appRole = appRole;
    this.steps = steps;
  }

  /** The name under which Microsoft Entra grants it. */
  public String appRole() {
    return appRole;
  }

  public static List<GraphPermission> neededBy(Class<? extends Step> step) {
    return Arrays.stream(values()).filter(permission -> permission.steps.contains(step)).toList();
  }
}
