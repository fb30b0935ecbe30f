package dev.sitegate.site;

import com.google.common.base.Splitter;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Turns a template and a request into steps. */
final class Planner {
  /** Keeps a step far inside the function time limit, and cheap to repeat. */
  private static final int MAX_WRITES_PER_STEP = 20;

  private Planner() {}

  static Plan plan(Template template, CustomerRequest request, List<String> defaultOwners) {
    // One set for both roles, so that an owner who is also listed as a member stays an owner.
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> named = request.owners().isEmpty() ? defaultOwners : request.owners();
    List<String> owners = named.stream().filter(seen::add).toList();
    List<String> members = request.members().stream().filter(seen::add).toList();

    List<Step> steps = new ArrayList<>();
    steps.add(group(request.customerId(), request.name(), owners));
    steps.add(new Step.AwaitSite());
    batches(owners).forEach(batch -> steps.add(new Step.AddPeople(Role.OWNER, batch)));
    batches(members).forEach(batch -> steps.add(new Step.AddPeople(Role.MEMBER, batch)));
    batches(libraries(template)).forEach(batch -> steps.add(new Step.CreateLibraries(batch)));
    template.libraries().forEach(library -> steps.addAll(folders(library)));
    steps.add(new Step.MarkFinished(request.customerId().value()));
    return new Plan(steps);
  }

  private static Step group(CustomerId id, String name, List<String> owners) {
    return new Step.CreateGroup(
        GroupNames.uniqueName(id),
        GroupNames.displayName(id, name),
        GroupNames.description(id, name),
        GroupNames.nicknames(id, name),
        owners);
  }

  private static List<Library> libraries(Template template) {
    return template.libraries().stream()
        .filter(entry -> !Library.isDefault(entry.name()))
        .map(entry -> new Library(entry.name(), entry.description()))
        .toList();
  }

  /**
   * A step for each parent, outermost first. Each then needs one listing, so a throttled step gets
   * further on every attempt, however deep the tree.
   */
  private static List<Step> folders(Template.LibraryEntry library) {
    SetMultimap<List<String>, String> children = LinkedHashMultimap.create();
    for (String folder : library.folders()) {
      List<String> path = Splitter.on('/').trimResults().omitEmptyStrings().splitToList(folder);
      for (int depth = 0; depth < path.size(); depth++) {
        children.put(path.subList(0, depth), path.get(depth));
      }
    }
    List<Step> steps = new ArrayList<>();
    for (List<String> parent : children.keySet()) {
      for (List<String> batch : batches(List.copyOf(children.get(parent)))) {
        steps.add(new Step.CreateFolders(library.name(), parent, batch));
      }
    }
    return steps;
  }

  private static <T> List<List<T>> batches(List<T> things) {
    return Lists.partition(things, MAX_WRITES_PER_STEP);
  }
}
