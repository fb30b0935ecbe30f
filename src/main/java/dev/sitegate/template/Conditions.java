package dev.sitegate.template;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import dev.sitegate.message.CustomerRequest;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Every {@code when} of a template, and the cases that they divide customers into. Values that no
 * condition tells apart make one case.
 */
final class Conditions {
  static final String KEY = "when";

  // Each is checked and planned whenever a process first uses the template.
  private static final int MAX_CASES = 256;

  /** The value of a field that is missing, or that no condition names. No condition can name it. */
  private static final String OTHER = "";

  /** One kind of customer: a value for each field, by {@link Placeholders#key}. */
  record Case(Map<String, String> values) {}

  /** By the very object that has the {@code when}: the values that it accepts for each field. */
  private final IdentityHashMap<JsonNode, Map<String, Set<String>>> accepted =
      new IdentityHashMap<>();

  private final Map<String, String> spellings = new LinkedHashMap<>();
  private final Map<String, Set<String>> named = new LinkedHashMap<>();

  /** For each field, the first value that does just what a given one does. */
  private final Map<String, Map<String, String>> alike = new LinkedHashMap<>();

  /** Reports a malformed condition to its layer, and then takes it to hold. */
  Conditions(List<Layer> layers) {
    layers.forEach(layer -> layer.top().children().forEach(this::find));
    named.forEach(
        (field, values) -> {
          Map<List<Boolean>, String> byEffect = new HashMap<>();
          Map<String, String> first = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
          for (String value : values) {
            List<Boolean> effect =
                accepted.values().stream()
                    .map(it -> it.containsKey(field) && it.get(field).contains(value))
                    .toList();
            first.put(value, byEffect.computeIfAbsent(effect, unseen -> value));
          }
          alike.put(field, first);
        });
  }

  /** An item may have a column that is called {@code when}. */
  static boolean isConditional(Node node) {
    Node when = node.get(KEY);
    return when.isPresent() && (when.json().isObject() || !node.isInItem());
  }

  boolean tests(String field) {
    return spellings.containsKey(Placeholders.key(field));
  }

  boolean holds(Node conditional, Case in) {
    return accepted.getOrDefault(conditional.json(), Map.of()).entrySet().stream()
        .allMatch(field -> field.getValue().contains(in.values().get(field.getKey())));
  }

  Stream<String> fieldsOf(Node conditional) {
    return accepted.getOrDefault(conditional.json(), Map.of()).keySet().stream()
        .sorted()
        .map(this::spelling);
  }

  /** Throws {@link InvalidTemplateException} if there are too many. */
  List<Case> cases() {
    List<Case> cases = List.of(new Case(Map.of()));
    for (Map.Entry<String, Map<String, String>> field : alike.entrySet()) {
      Set<String> values = new LinkedHashSet<>(field.getValue().values());
      values.add(OTHER);
      if ((long) cases.size() * values.size() > MAX_CASES) {
        throw new InvalidTemplateException(
            "the conditions on %s make over %d cases, each of which must be checked: use fewer, or a template for each kind of customer"
                .formatted(String.join(", ", spellings.values()), MAX_CASES));
      }
      cases =
          cases.stream()
              .flatMap(known -> values.stream().map(value -> with(known, field.getKey(), value)))
              .toList();
    }
    return cases;
  }

  /** Throws {@link InvalidRequestException} if a field is given twice, with different effects. */
  Case caseOf(CustomerRequest request) {
    Map<String, String> values = new HashMap<>();
    alike.forEach(
        (field, first) -> {
          Set<String> given =
              Values.given(request, field).stream()
                  .map(value -> first.getOrDefault(value, OTHER))
                  .collect(Collectors.toSet());
          if (given.size() > 1) {
            throw Values.refusal(request, List.of(Values.givenTwice(spelling(field))));
          }
          values.put(field, given.stream().findAny().orElse(OTHER));
        });
    return new Case(values);
  }

  /** The fields that put a message in this case. */
  Map<String, String> fieldsOf(Case in) {
    Map<String, String> fields = new LinkedHashMap<>();
    in.values().forEach((field, value) -> fields.put(spelling(field), value));
    fields.values().removeIf(OTHER::equals);
    return fields;
  }

  /** For example {@code region is EMEA and tier is anything else}. */
  String describe(Case in) {
    return in.values().entrySet().stream()
        .map(
            it ->
                spelling(it.getKey())
                    + " is "
                    + (it.getValue().equals(OTHER) ? "anything else" : it.getValue()))
        .collect(joining(" and "));
  }

  /** The values that conditions name, for each field. */
  Map<String, List<String>> named() {
    Map<String, List<String>> values = new LinkedHashMap<>();
    named.forEach((field, those) -> values.put(spelling(field), List.copyOf(those)));
    return values;
  }

  private String spelling(String field) {
    return requireNonNull(spellings.get(field));
  }

  private static Case with(Case known, String field, String value) {
    Map<String, String> values = new LinkedHashMap<>(known.values());
    values.put(field, value);
    return new Case(values);
  }

  private void find(Node node) {
    if (isConditional(node)) {
      Node when = node.get(KEY);
      if (!when.json().isObject() || when.json().isEmpty()) {
        when.report("name a field and its value, as in {\"region\": \"EMEA\"}");
      } else {
        Map<String, Set<String>> fields = new HashMap<>();
        when.children().forEach(field -> read(field, fields));
        accepted.put(node.json(), fields);
      }
    }
    node.children()
        .filter(child -> !(isConditional(node) && child.key().equals(KEY)))
        .forEach(this::find);
  }

  private void read(Node field, Map<String, Set<String>> fields) {
    String name = field.key().strip().replaceFirst("(?i)^fields\\.", "");
    String key = Placeholders.key(name);
    List<Node> values = field.json().isArray() ? field.children().toList() : List.of(field);
    if (Placeholders.field("fields." + name).isEmpty()
        || field.key().strip().matches("(?i)customerId|name|siteUrl")) {
      field.report("is not a field: give the name of one of the message's fields, without braces");
    } else if (values.isEmpty() || !values.stream().allMatch(Conditions::isValue)) {
      field.report("give a value or a list of values, with none blank and no placeholder");
    } else if (fields.containsKey(key)) {
      field.report("duplicate key, in another spelling: give one list of values");
    } else {
      Set<String> those = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      values.forEach(value -> those.add(asField(value)));
      fields.put(key, those);
      spellings.putIfAbsent(key, name);
      named
          .computeIfAbsent(key, first -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER))
          .addAll(those);
    }
  }

  /** The number 1.0 is 1. */
  private static String asField(Node value) {
    return value.json().isNumber()
        ? value.text().replaceFirst("\\.0$", "")
        : CharMatcher.whitespace().trimFrom(value.text());
  }

  private static boolean isValue(Node value) {
    return !value.json().isNull()
        && !CharMatcher.whitespace().matchesAllOf(value.text())
        && !value.text().contains("{{");
  }
}
