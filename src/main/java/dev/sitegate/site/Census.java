package dev.sitegate.site;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Counts, for the trial and for drift, how often each thing that a step makes is in the site. */
public final class Census {
  private final Map<String, Long> counts = new LinkedHashMap<>();

  private final boolean withCopies;

  private Census(boolean withCopies) {
    this.withCopies = withCopies;
  }

  /** By each thing's label. It only reads. */
  public static Map<String, Long> of(Step step, StepContext context) {
    return new Census(true).take(step, context);
  }

  /** The same in a site that people work in, where Invoices 2024 is no copy of Invoices. */
  static Map<String, Long> exactly(Step step, StepContext context) {
    return new Census(false).take(step, context);
  }

  private Map<String, Long> take(Step step, StepContext context) {
    SiteUrl.fill(step, context.site()).count(context, this);
    return counts;
  }

  public void put(String label, long count) {
    counts.put(label, count);
  }

  /** Counts each name, with its numbered copies, by one property of the things found. */
  void count(String label, Stream<String> names, List<JsonNode> found, String property) {
    count(label, names, found.stream().map(it -> it.path(property).asText()).toList());
  }

  void count(String label, Stream<String> names, List<String> found) {
    names.forEach(
        name ->
            put(
                label + name,
                found.stream().filter(itselfOrACopy(name).asMatchPredicate()).count()));
  }

  /** SharePoint numbers a second one: Fee0, Drafts 1, Welcome(1).aspx. */
  private Pattern itselfOrACopy(String name) {
    int stem = name.contains(".") ? name.lastIndexOf('.') : name.length();
    return Pattern.compile(
        Pattern.quote(name.substring(0, stem))
            + (withCopies ? "(?: ?\\(?\\d+\\)?)?" : "")
            + Pattern.quote(name.substring(stem)),
        Pattern.CASE_INSENSITIVE);
  }
}
