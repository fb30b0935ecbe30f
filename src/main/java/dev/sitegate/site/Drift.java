package dev.sitegate.site;

import dev.sitegate.message.CustomerId;
import dev.sitegate.site.ContentStep.CreateLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * How a site differs from its template.
 *
 * @param missing what the template declares and the site has not, under that name or with that
 *     value
 * @param gained what of the template a rollout would add
 * @param extra the lists and libraries that the template does not declare
 */
public record Drift(
    CustomerId customerId,
    String template,
    String siteUrl,
    List<String> missing,
    List<String> gained,
    List<String> extra) {

  /** Empty if the customer has no group. It only reads. */
  public static Optional<Drift> read(
      CustomerId id, String template, List<Step> content, Set<String> had, TenantAccess tenant) {
    StepContext context = new StepContext(tenant, Site.UNKNOWN);
    Optional<String> group = FindGroupStep.idOf(GroupNames.uniqueName(id), context);
    if (group.isEmpty()) {
      return Optional.empty();
    }
    context.take(tenant.directory().findSite(new Site(group.get(), null, null)));
    List<Step> steps = content.stream().flatMap(Things::unwrapped).toList();
    Set<String> missing = new TreeSet<>();
    Consumer<Step> count =
        step ->
            Census.exactly(step, context).entrySet().stream()
                .filter(thing -> thing.getValue() == 0)
                .forEach(thing -> missing.add(thing.getKey()));
    for (Step step : steps) {
      if (!GainStep.finds(() -> count.accept(step))) {
        GainStep.blocked(step, count).forEach(thing -> missing.add(thing.label()));
      }
    }
    return Optional.of(
        new Drift(
            id,
            template,
            String.valueOf(context.site().url()),
            List.copyOf(missing),
            Things.labelsBeyond(had, steps.stream().filter(ContentStep.class::isInstance).toList()),
            extraLists(steps, context)));
  }

  private static List<String> extraLists(List<Step> steps, StepContext context) {
    List<SiteLists.Found> found = new ArrayList<>(SiteLists.all(context));
    String bornWith = context.listPath(new ListName(ListName.DEFAULT_LIBRARY, true));
    found.removeIf(list -> bornWith.endsWith("/" + list.id()));
    steps.stream()
        .flatMap(
            step -> step instanceof CreateLists lists ? lists.lists().stream() : Stream.empty())
        .forEach(declared -> SiteLists.match(declared.list(), found).ifPresent(found::remove));
    return found.stream().map(SiteLists.Found::title).sorted().toList();
  }
}
