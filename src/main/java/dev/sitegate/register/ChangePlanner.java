package dev.sitegate.register;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.register.Wishes.Aspect;
import dev.sitegate.site.AdoptStep;
import dev.sitegate.site.ArchiveStep;
import dev.sitegate.site.FindGroupStep;
import dev.sitegate.site.GainStep;
import dev.sitegate.site.GroupNames;
import dev.sitegate.site.MarkerFacts;
import dev.sitegate.site.PeopleStep;
import dev.sitegate.site.PeopleStep.Mode;
import dev.sitegate.site.PeopleStep.Named;
import dev.sitegate.site.Plan;
import dev.sitegate.site.ProfileStep;
import dev.sitegate.site.Role;
import dev.sitegate.site.SiteAddress;
import dev.sitegate.site.Step;
import dev.sitegate.site.TemplateGuessStep;
import dev.sitegate.site.template.Templates;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans one build, which may carry several messages. */
final class ChangePlanner {
  private final Templates templates;
  private final List<String> defaultOwners;
  private final Transition change;
  private final CustomerRequest request;
  private final CustomerId id;
  private final List<Step> steps = new ArrayList<>();

  ChangePlanner(Templates templates, List<String> defaultOwners, Transition change) {
    this.templates = templates;
    this.defaultOwners = defaultOwners;
    this.change = change;
    request = change.request;
    id = request.customerId();
  }

  Lifecycle.Planned plan() {
    Applied target = change.wanted.closed() ? close() : open(Blueprint.of(templates, request));
    return new Lifecycle.Planned(new Plan(steps), target);
  }

  private Applied open(Blueprint now) {
    Set<String> things = change.had(now);
    List<Step> content = List.of();
    if (change.buildsWhole() || change.changesTemplate() || change.asks(Aspect.ROLLOUT)) {
      content = change.buildsWhole() ? now.content() : GainStep.beyond(things, now.content());
      things = Sets.union(things, now.things());
    }
    boolean guess = Transition.guessesTemplate(change.wanted);
    if (change.isPlain()) {
      steps.addAll(templates.plan(request, defaultOwners).steps());
      steps.removeIf(Step.MarkFinished.class::isInstance);
    } else {
      find();
      if (guess && !content.isEmpty() && !now.lists().isEmpty()) {
        steps.add(new TemplateGuessStep(id.value(), now.lists()));
      }
      bringUpToDate(now, content);
    }
    finish(guess && content.isEmpty() ? null : request.template(), change.reopens() ? false : null);
    return new Applied(
        change.wanted,
        now.people(Role.OWNER),
        now.people(Role.MEMBER),
        things.stream().sorted().toList());
  }

  private void find() {
    if (change.adopts()) {
      steps.add(
          new AdoptStep(id, SiteAddress.parse(requireNonNull(request.asked().adoptSiteUrl()))));
      return;
    }
    // The default owners matter to this step only if it has to create the group.
    steps.add(
        change.buildsWhole()
            ? new Blueprint(templates.plan(request, defaultOwners).steps()).group()
            : new FindGroupStep(GroupNames.uniqueName(id), false));
    steps.add(new Step.AwaitSite());
  }

  private void bringUpToDate(Blueprint now, List<Step> content) {
    if (change.reopens()) {
      steps.add(new ArchiveStep(false));
    }
    if (change.updates()) {
      retitle(now);
    }
    int first = Blueprint.beforeMembers(content);
    steps.addAll(content.subList(0, first));
    steps.add(
        people(
            change.updates() ? Mode.FOLLOW : Mode.ADD,
            named(Role.OWNER, now.people(Role.OWNER)),
            named(Role.MEMBER, now.people(Role.MEMBER))));
    steps.addAll(content.subList(first, content.size()));
  }

  /** It needs no template, so that a site can be closed after its template has gone. */
  private Applied close() {
    steps.add(new FindGroupStep(GroupNames.uniqueName(id), true));
    Optional<Blueprint> update =
        change.updates() ? Blueprint.ifPossible(templates, request) : Optional.empty();
    update.ifPresent(this::retitle);
    List<String> before = change.namedBefore(Role.OWNER, List.of());
    Named owners =
        update
            .map(now -> named(Role.OWNER, now.people(Role.OWNER)))
            .orElseGet(() -> new Named(before, before, false));
    List<String> members = change.namedBefore(Role.MEMBER, List.of());
    steps.add(people(Mode.CLOSE, owners, new Named(owners.now(), members, true)));
    steps.add(new ArchiveStep(true));
    finish(Transition.guessesTemplate(change.wanted) ? null : request.template(), true);
    List<String> things =
        update
            .filter(now -> !change.isFirst() && !change.changesTemplate())
            .map(now -> change.had(now).stream().sorted().toList())
            .orElse(change.things());
    return new Applied(change.wanted, owners.now(), owners.now(), things, change.builtFrom());
  }

  /** What no message has touched may have been changed by hand, and stays. */
  private void retitle(Blueprint now) {
    Optional<Blueprint> earlier = change.asks(Aspect.NAME) ? Optional.empty() : change.earlier();
    Function<Function<Step.CreateGroup, String>, Optional<String>> ifChanged =
        part ->
            Optional.of(part.apply(now.group()))
                .filter(
                    text -> earlier.filter(it -> part.apply(it.group()).equals(text)).isEmpty());
    Optional<String> title = ifChanged.apply(Step.CreateGroup::displayName);
    Optional<String> description = ifChanged.apply(Step.CreateGroup::description);
    if (title.isPresent() || description.isPresent()) {
      steps.add(new ProfileStep(title.orElse(null), description.orElse(null)));
    }
  }

  private Named named(Role role, List<String> now) {
    boolean complete =
        role == Role.OWNER
            ? change.asks(Aspect.OWNERS) && !request.owners().isEmpty()
            : change.asks(Aspect.MEMBERS);
    return new Named(now, change.namedBefore(role, now), complete);
  }

  private Step people(Mode mode, Named owners, Named members) {
    return new PeopleStep(
        id.value(), mode, owners, members, change.hasDefaultOwners() ? defaultOwners : List.of());
  }

  private void finish(@Nullable String template, @Nullable Boolean closed) {
    // A reapply's name is not the site's. A long one is left to the title, for want of room.
    boolean named =
        (change.updates() || (change.isFirst() && !change.asks(Aspect.REAPPLY)))
            && request.name().equals(request.shortName());
    steps.add(
        new Step.MarkFinished(
            id.value(),
            new MarkerFacts(named ? request.name() : null, template, closed, change.isPlain())));
  }
}
