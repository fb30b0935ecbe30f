package dev.sitegate.site;

import dev.sitegate.site.engine.Declared;
import dev.sitegate.site.engine.Observed;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The folders in one folder. */
interface FoldersStep extends DriveItemsStep<String> {
  List<String> folders();

  boolean restricted();

  @Override
  default List<String> things() {
    return folders();
  }

  @Override
  default String name() {
    return "folders in " + parent();
  }

  @Override
  default Declared declare(String name) {
    return new Declared(
        parent().child(name).key(), Map.of(Declared.NAME, name), Map.of(), List.of(parent().key()));
  }

  @Override
  default Optional<Observed> named(String folder, String name, List<Observed> all) {
    Optional<Observed> found = DriveItemsStep.super.named(folder, name, all);
    if (found.filter(it -> !it.json().hasNonNull("folder")).isPresent()) {
      throw TenantException.needsRepair(
          parent() + "/" + name + " is a file where a folder belongs", "rename it");
    }
    return found;
  }

  @Override
  default Optional<String> create(String name, StepContext context) {
    // Even with no members, a failed build may have let people into the place around it.
    boolean hidden = restricted() && context.site().fresh() == null;
    Object folder =
        Map.of(
            "name",
            hidden ? NeverOpen.neutralName(name) : name,
            "folder",
            Map.of(),
            Folder.ON_CONFLICT,
            "fail");
    Optional<String> id =
        context.create(
            () -> context.graph().post(context.itemPath(parent()) + "/children", folder));
    return hidden ? Optional.of(NeverOpen.finishFolder(parent(), name, context)) : id;
  }

  @Override
  default void update(
      String name, Observed found, Map<String, String> changes, StepContext context) {
    context.graph().write("PATCH", pathOf(found.id(), context), Map.of("name", name));
  }

  @Override
  default void checkAdoptable(StepContext context) {
    Missing.unless(
        () -> {
          List<Observed> all = read(context);
          folders().forEach(name -> named(name, name, all));
        });
  }
}
