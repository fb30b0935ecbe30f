package dev.sitegate.customer;

import com.google.common.collect.Iterables;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.message.InvalidRequestException;
import dev.sitegate.site.ContentStep;
import dev.sitegate.site.ListName;
import dev.sitegate.site.ObservedStep;
import dev.sitegate.site.Step;
import dev.sitegate.site.Things;
import dev.sitegate.site.WitnessedStep;
import dev.sitegate.site.access.OwnersStep;
import dev.sitegate.site.access.People;
import dev.sitegate.site.access.RestrictStep;
import dev.sitegate.site.access.SharingStep;
import dev.sitegate.template.Templates;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A new site's steps, with no default owner, taken apart for plans that need only some. */
record Blueprint(List<Step> steps) {
  static Blueprint of(Templates templates, CustomerRequest request) {
    return new Blueprint(templates.plan(request, List.of()).steps());
  }

  /** Empty if the template is gone or broken, or needs a field that the request lacks. */
  static Optional<Blueprint> ifPossible(Templates templates, CustomerRequest request) {
    try {
      return Optional.of(of(templates, request));
    } catch (InvalidRequestException | IllegalStateException unusable) {
      return Optional.empty();
    }
  }

  Step.CreateGroup group() {
    return all(Step.CreateGroup.class).findFirst().orElseThrow();
  }

  People people() {
    return all(OwnersStep.class).findFirst().orElseThrow().people();
  }

  Protection protection() {
    return new Protection(
        all(RestrictStep.class).findFirst().orElseThrow().restrictions(),
        all(SharingStep.class).findFirst().map(SharingStep::sharing).orElse(null));
  }

  List<Step> content() {
    return steps.stream().filter(ContentStep.class::isInstance).toList();
  }

  /** What a site has of the template, for comparing the two. People are left out. */
  List<Step> comparable() {
    return steps.stream()
        .filter(step -> step instanceof ContentStep || step instanceof ObservedStep)
        .toList();
  }

  /** From the step after the owners to the one before the last. */
  List<Step> afterOwners() {
    return steps.subList(
        Iterables.indexOf(steps, OwnersStep.class::isInstance) + 1, steps.size() - 1);
  }

  List<ListName> lists() {
    return steps.stream()
        .map(step -> step instanceof WitnessedStep witnessed ? witnessed.then() : step)
        .flatMap(
            step ->
                step instanceof ContentStep.CreateLists it ? it.lists().stream() : Stream.empty())
        .map(ContentStep.CreateLists.NewList::list)
        .toList();
  }

  Set<String> things() {
    return content().stream()
        .flatMap(step -> Things.of(step).stream())
        .map(Things.Thing::key)
        .collect(Collectors.toSet());
  }

  private <T> Stream<T> all(Class<T> kind) {
    return steps.stream().filter(kind::isInstance).map(kind::cast);
  }
}
