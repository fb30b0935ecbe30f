package dev.sitegate.site;

import java.util.List;

/**
 * Reads back the site's language. It can be asked for only as the group is created, by an option
 * that Microsoft does not document.
 *
 * @param lcid the number that Windows has for the language
 */
public record LanguageStep(int lcid) implements ContentStep, ObservedStep {
  @Override
  public String name() {
    return "language";
  }

  @Override
  public String assumption() {
    return "language";
  }

  @Override
  public Cost cost() {
    return Cost.REST_READ;
  }

  @Override
  public List<Permission> permissions() {
    return List.of(Permission.SHAREPOINT_READ);
  }

  @Override
  public void run(StepContext context) {
    int current = current(context);
    if (current != lcid) {
      context.warn(
          "the site's language is %d and not %d, and cannot be changed once a site exists"
              .formatted(current, lcid));
    }
  }

  @Override
  public void count(StepContext context, Census census) {
    census.put("the language", current(context) == lcid ? 1 : 0);
  }

  private static int current(StepContext context) {
    return context.sharePoint().get("/_api/web?$select=Language").required("Language").asInt();
  }
}
