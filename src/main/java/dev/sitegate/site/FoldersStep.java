package dev.sitegate.site;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/** Creates the folders that one folder lacks. */
interface FoldersStep extends ContentStep {
  Folder parent();

  List<String> folders();

  boolean restricted();

  @Override
  default String name() {
    return "folders in " + parent();
  }

  @Override
  default Cost cost() {
    return Cost.WRITE.times(folders().size());
  }

  @Override
  default Cost carefulCost() {
    return parent().costToList().plus(cost());
  }

  @Override
  default List<Permission> permissions() {
    return List.of(Permission.CONTENT);
  }

  @Override
  default void run(StepContext context) {
    String children = parent().childrenPath(context.drivePath(parent().library()));
    Map<String, JsonNode> existing = context.existing(children + "?$select=name,folder");
    refuseFiles(existing);
    for (String name : folders()) {
      if (!existing.containsKey(name)) {
        // Even with no members, a failed build may have let people into the place around it.
        boolean hidden = restricted() && context.site().fresh() == null;
        String first = hidden ? NeverOpen.neutralName(name) : name;
        Object folder = Map.of("name", first, "folder", Map.of(), Folder.ON_CONFLICT, "fail");
        context.create(() -> context.graph().post(children, folder));
        if (hidden) {
          NeverOpen.finishFolder(parent(), name, context);
        }
      }
    }
  }

  @Override
  default void checkAdoptable(StepContext context) {
    GainStep.finds(
        () ->
            refuseFiles(
                context.existing(
                    parent().childrenPath(context.drivePath(parent().library()))
                        + "?$select=name,folder")));
  }

  private void refuseFiles(Map<String, JsonNode> existing) {
    for (String name : folders()) {
      JsonNode item = existing.get(name);
      if (item != null && !item.hasNonNull("folder")) {
        throw TenantException.needsRepair(
            parent() + "/" + name + " is a file where a folder belongs", "rename it");
      }
    }
  }

  @Override
  default void count(StepContext context, Census census) {
    census.count(
        "folder " + parent() + "/", folders().stream(), parent().children(context), "name");
  }
}
