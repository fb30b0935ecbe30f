package dev.sitegate.register;

import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.customer.InvalidRequestException;
import dev.sitegate.site.ContentStep;
import dev.sitegate.site.GainStep;
import dev.sitegate.site.ListName;
import dev.sitegate.site.RestrictStep;
import dev.sitegate.site.Role;
import dev.sitegate.site.Step;
import dev.sitegate.site.Things;
import dev.sitegate.site.WitnessedStep;
import dev.sitegate.site.template.Templates;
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

  List<String> people(Role role) {
    return all(Step.AddPeople.class)
        .filter(step -> step.role() == role)
        .flatMap(step -> step.addresses().stream())
        .toList();
  }

  List<Step> content() {
    return all(ContentStep.class).map(Step.class::cast).toList();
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

  /** How many of these content steps come before members may join: up to the last restriction. */
  static int beforeMembers(List<Step> content) {
    int count = 0;
    for (int i = 0; i < content.size(); i++) {
      Step step = content.get(i) instanceof GainStep gain ? gain.then() : content.get(i);
      count = step instanceof RestrictStep ? i + 1 : count;
    }
    return count;
  }

  private <T> Stream<T> all(Class<T> kind) {
    return steps.stream().filter(kind::isInstance).map(kind::cast);
  }
}
