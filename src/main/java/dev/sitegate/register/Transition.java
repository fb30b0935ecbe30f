package dev.sitegate.register;

import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.Sets;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.register.Wishes.Aspect;
import dev.sitegate.site.Role;
import dev.sitegate.site.template.Templates;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What differs between all that a customer has asked for and what its site was last given. */
final class Transition {
  final Wishes wanted;
  final CustomerRequest request;

  private final Templates templates;
  private final CustomerRecord record;
  private final @Nullable Applied applied;

  Transition(Templates templates, CustomerRecord record) {
    this.templates = templates;
    this.record = record;
    wanted = record.wanted();
    request = wanted.request();
    applied = record.applied();
  }

  /** Whether nothing but the default says which template the site has. */
  static boolean guessesTemplate(Wishes wishes) {
    return !wishes.stamps().containsKey(Aspect.TEMPLATE)
        && wishes.request().template().equals(CustomerRequest.DEFAULT_TEMPLATE);
  }

  boolean asks(Aspect aspect) {
    return wanted.askAnew(
        aspect, applied == null ? Wishes.none(request.customerId()) : applied.wishes());
  }

  /** The template whose content the site has, if a build has ever finished it. */
  @Nullable String builtFrom() {
    return applied == null ? null : applied.template();
  }

  boolean isFirst() {
    return builtFrom() == null;
  }

  boolean adopts() {
    return isFirst() && request.asked().adoptSiteUrl() != null;
  }

  boolean reopens() {
    return !wanted.closed()
        && (asks(Aspect.CLOSED) || (applied != null && applied.wishes().closed()));
  }

  /** Whether the title and the people are to follow. Reopening brings a site up to date too. */
  boolean updates() {
    return asks(Aspect.UPDATE) || reopens();
  }

  /** Whether it is a new site, and none of its messages has asked for more. */
  boolean isPlain() {
    return isFirst() && !adopts() && !updates() && !asks(Aspect.REAPPLY) && !wanted.closed();
  }

  /**
   * Whether it takes all of the template, and creates the group if there is none. An ordinary
   * message gets this far for a finished site only if the tenant did not show that site.
   */
  boolean buildsWhole() {
    return isFirst() || asks(Aspect.REAPPLY) || !(updates() || asks(Aspect.ROLLOUT));
  }

  boolean changesTemplate() {
    return !isFirst() && !request.template().equalsIgnoreCase(builtFrom());
  }

  /** The template as it is now, with the values that the site was last given. */
  Optional<Blueprint> earlier() {
    return applied == null || isFirst()
        ? Optional.empty()
        : Blueprint.ifPossible(templates, applied.wishes().request());
  }

  /** Whom the last build named or, before one has completed, the last to be planned. */
  List<String> namedBefore(Role role, List<String> now) {
    if (applied != null) {
      return role == Role.OWNER ? applied.owners() : applied.members();
    }
    if (record.building() == null || adopts()) {
      return List.of();
    }
    // That build may not have got as far as adding them.
    Applied tried = record.building().target();
    return (role == Role.OWNER ? tried.owners() : tried.members())
        .stream().filter(address -> !now.contains(address)).toList();
  }

  /** Whether the site has, or is to have, the default owners. */
  boolean hasDefaultOwners() {
    Wishes first = applied == null || isFirst() ? wanted : applied.wishes();
    return first.request().owners().isEmpty()
        && first.request().asked().adoptSiteUrl() == null
        && (isFirst() || first.stamps().containsKey(Aspect.OWNERS));
  }

  /** The things that the site has been given, whatever people have done with them since. */
  Set<String> had(Blueprint now) {
    List<String> known = things();
    if (applied == null || (changesTemplate() && guessesTemplate(applied.wishes()))) {
      return Set.of();
    }
    if (changesTemplate()) {
      return new HashSet<>(requireNonNullElseGet(known, List::of));
    }
    if (known == null) {
      return now.things();
    }
    Set<String> had = new HashSet<>(known);
    if (!request.equals(applied.wishes().request())) {
      // A folder that is named after the customer is no gain once the customer is renamed.
      earlier().ifPresent(then -> had.addAll(Sets.difference(now.things(), then.things())));
    }
    return had;
  }

  @Nullable List<String> things() {
    return applied == null ? null : applied.things();
  }

  @Nullable Protection protection() {
    return applied == null ? null : applied.protection();
  }

  /** How access would change if the site were given this. The site must have been built. */
  List<Protection.Change> accessChanges(Blueprint now) {
    return Stream.concat(
            Stream.of(Role.values())
                .flatMap(
                    role ->
                        Protection.ofPeople(
                            role, namedBefore(role, List.of()), now.people().in(role))
                            .stream()),
            now.protection().since(protection()).stream())
        .sorted(Comparator.comparing(change -> !change.narrows()))
        .toList();
  }
}
