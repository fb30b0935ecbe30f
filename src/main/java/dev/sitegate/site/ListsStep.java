package dev.sitegate.site;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Creates the lists and libraries that the site lacks. */
interface ListsStep extends DoublingStep {
  List<CreateLists.NewList> lists();

  boolean restricted();

  @Override
  default String name() {
    return "lists";
  }

  @Override
  default Cost cost() {
    return Cost.LISTING.andWrites(lists().size());
  }

  @Override
  default List<Permission> permissions() {
    return List.of(Permission.STRUCTURE);
  }

  @Override
  default void run(StepContext context, boolean firstRun) {
    // Values can give two of a template's lists one name, here or in an earlier step.
    boolean absent =
        firstRun && lists().stream().noneMatch(it -> hasNamesake(context.site(), it.list().name()));
    List<SiteLists.Found> existing = new ArrayList<>(absent ? List.of() : SiteLists.all(context));
    for (CreateLists.NewList wanted : lists()) {
      ListName name = wanted.list();
      String neutral = NeverOpen.neutralName(name.name());
      SiteLists.Found found = find(name, existing).orElse(null);
      if (found == null) {
        boolean hidden = restricted() && NeverOpen.isNeededForLists(context);
        context.create(
            () -> {
              String id = create(context, wanted, hidden ? neutral : name.name());
              if (hidden) {
                NeverOpen.finishList(id, name, context);
              }
            });
        existing.add(new SiteLists.Found("", name.name(), name.name(), name.library(), ""));
      } else if (found.title().equals(neutral)) {
        NeverOpen.finishList(found.id(), name, context);
      }
    }
  }

  @Override
  default void checkAdoptable(StepContext context) {
    List<SiteLists.Found> existing = SiteLists.all(context);
    lists().forEach(wanted -> find(wanted.list(), existing));
  }

  /** It throws if one of the other kind has the name. */
  private static Optional<SiteLists.Found> find(ListName name, List<SiteLists.Found> existing) {
    Optional<SiteLists.Found> found = SiteLists.match(name, existing);
    if (found.isEmpty()
        && existing.stream().anyMatch(other -> other.title().equalsIgnoreCase(name.name()))) {
      throw TenantException.needsRepair(
          "the site's %s is not a %s".formatted(name, name.library() ? "library" : "plain list"),
          "rename it");
    }
    return found;
  }

  @Override
  default void count(StepContext context, Census census) {
    List<JsonNode> found = context.graph().all(context.sitePath() + "/lists");
    census.count("list ", lists().stream().map(it -> it.list().name()), found, "displayName");
  }

  private static boolean hasNamesake(Site site, String name) {
    return Stream.of(true, false)
        .anyMatch(library -> site.createdList(new ListName(name, library)).isPresent());
  }

  private static String create(StepContext context, CreateLists.NewList wanted, String title) {
    String id =
        context
            .graph()
            .post(context.sitePath() + "/lists", definition(wanted, title))
            .required("id")
            .asText();
    context.createdList(wanted.list(), id);
    return id;
  }

  private static Map<String, Object> definition(CreateLists.NewList wanted, String title) {
    String template = wanted.list().library() ? SiteLists.LIBRARY : "genericList";
    Map<String, Object> list = new LinkedHashMap<>();
    list.put("displayName", title);
    list.put("list", Map.of("template", template, "contentTypesEnabled", wanted.contentTypes()));
    if (wanted.description() != null) {
      list.put("description", wanted.description());
    }
    if (!wanted.columns().isEmpty()) {
      list.put("columns", wanted.columns().stream().map(Columns::definition).toList());
    }
    return list;
  }
}
