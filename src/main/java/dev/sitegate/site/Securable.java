package dev.sitegate.site;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Set;

/** The site, a list or an item as SharePoint's own API knows it, with who may open it. */
public final class Securable {
  /** Limited Access and its like open nothing: they are a way through to something further in. */
  private static final Set<Integer> PASSAGE = Set.of(1, 9);

  private static final int SITE_GROUP = 8;

  /**
   * Someone with permissions of their own here.
   *
   * @param siteGroup whether it is one of SharePoint's own groups
   * @param levels the IDs of their permission levels, in order
   */
  public record Holder(
      int id, String login, String title, String email, boolean siteGroup, List<String> levels) {}

  private final JsonApi sharePoint;
  private final String path;

  public Securable(StepContext context, String path) {
    this.sharePoint = context.sharePoint();
    this.path = path;
  }

  public static String ofList(String listId) {
    return "/_api/web/lists(guid'" + listId + "')";
  }

  /** SharePoint may add the calling app when inheritance is broken. */
  public static boolean isSystem(String login) {
    return login.endsWith("|app@sharepoint") || login.equalsIgnoreCase("SHAREPOINT\\system");
  }

  public boolean inherits() {
    String flag = "HasUniqueRoleAssignments";
    return !sharePoint.get(path + "?$select=" + flag).required(flag).asBoolean();
  }

  /** Nothing is copied, so there is no moment at which the site's groups have a grant here. */
  public void close(String label) {
    sharePoint.post(path + "/breakroleinheritance(copyRoleAssignments=false,clearSubscopes=false)");
    if (inherits()) {
      throw TenantException.ignored("the restriction of " + label);
    }
  }

  public void grant(String principalId, String level) {
    change("add", principalId, level);
  }

  /** By level, since removing a whole assignment would reach into everything inside. */
  public void revoke(String principalId, String level) {
    change("remove", principalId, level);
  }

  /** Those who can open it. */
  public List<Holder> holders() {
    return sharePoint.all(path + "/roleassignments?$expand=Member,RoleDefinitionBindings").stream()
        .map(
            assignment ->
                new Holder(
                    assignment.required("PrincipalId").asInt(),
                    assignment.requiredAt("/Member/LoginName").asText(),
                    assignment.at("/Member/Title").asText(),
                    assignment.at("/Member/Email").asText(""),
                    assignment.at("/Member/PrincipalType").asInt() == SITE_GROUP,
                    Streams.stream(assignment.required("RoleDefinitionBindings"))
                        .filter(level -> !PASSAGE.contains(level.required("RoleTypeKind").asInt()))
                        .map(level -> level.required("Id").asText())
                        .sorted()
                        .toList()))
        .filter(holder -> !holder.levels().isEmpty() && !isSystem(holder.login()))
        .toList();
  }

  private void change(String verb, String principalId, String level) {
    sharePoint.post(
        path
            + "/roleassignments/%sroleassignment(principalid=%s,roledefid=%s)"
                .formatted(verb, principalId, level));
  }
}
