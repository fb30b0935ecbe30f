package dev.sitegate.site;

import dev.sitegate.message.CustomerId;
import dev.sitegate.site.engine.Difference;
import dev.sitegate.site.engine.Difference.Action;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How a site differs from its template.
 *
 * @param differences all of them, with what a rollout would do about each
 * @param missing what the template declares and the site has not, or has otherwise
 * @param gained what of the template a rollout would add
 * @param extra the lists and libraries that the template does not declare
 */
public record Drift(
    CustomerId customerId,
    String template,
    String siteUrl,
    List<Difference> differences,
    List<String> missing,
    List<String> gained,
    List<String> extra) {

  /** A context in which to compare the customer's site, or empty if it has no group. */
  public static Optional<StepContext> find(CustomerId id, TenantAccess tenant) {
    StepContext context = new StepContext(tenant, Site.UNKNOWN);
    return FindGroupStep.idOf(GroupNames.uniqueName(id), context)
        .map(
            group -> {
              context.take(tenant.directory().findSite(new Site(group, null, null)));
              return context;
            });
  }

  /** Goes through a plan's content as a build would. It writes nothing, not even the inventory. */
  public static Drift read(CustomerId id, String template, List<Step> steps, StepContext context) {
    List<Difference> all = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof RenamesStep first) {
        first.run(context);
        all.addAll(first.left());
      } else if (step instanceof ContentChange change) {
        all.addAll(change.differences(context));
      }
    }
    return new Drift(
        id,
        template,
        String.valueOf(context.site().url()),
        all.stream().distinct().sorted(Comparator.comparing(Difference::action)).toList(),
        names(all, it -> it != Action.KEEP && it != Action.REMOVE),
        names(all, it -> it == Action.CREATE),
        extraLists(steps, context));
  }

  private static List<String> names(List<Difference> all, Predicate<Action> which) {
    return all.stream()
        .filter(it -> which.test(it.action()))
        .map(it -> it.kind() + " " + it.name())
        .distinct()
        .sorted()
        .toList();
  }

  private static List<String> extraLists(List<Step> steps, StepContext context) {
    List<SiteLists.Found> found = new ArrayList<>(SiteLists.listed(context));
    String bornWith = SiteLists.idIn(context.listPath(ListName.DOCUMENTS));
    found.removeIf(list -> list.id().equals(bornWith));
    steps.stream()
        .flatMap(
            step ->
                step instanceof ContentChange it && it.content() instanceof ListsStep lists
                    ? lists.lists().stream()
                    : Stream.empty())
        .forEach(
            declared -> SiteLists.find(declared.list(), found, context).ifPresent(found::remove));
    return found.stream().map(SiteLists.Found::title).sorted().toList();
  }
}
