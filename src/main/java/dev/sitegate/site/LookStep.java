package dev.sitegate.site;

import java.util.List;

/**
 * A setting of the whole site that owners may change. It is made once, and read back, because
 * SharePoint may take the request and do nothing.
 */
interface LookStep extends ContentStep, ObservedStep {
  /** The setting as it is now. */
  String current(StepContext context);

  boolean isWanted(String current);

  /** Whether it is what sites are born with, and so nobody's choice. */
  default boolean isUnset(String current) {
    return current.isEmpty();
  }

  void write(StepContext context);

  default int writes() {
    return 1;
  }

  @Override
  default Cost cost() {
    return Cost.REST_READ.times(2).plus(Cost.REST_WRITE.times(writes()));
  }

  @Override
  default List<Permission> permissions() {
    return List.of(Permission.SHAREPOINT_FULL_CONTROL, Permission.GROUPS);
  }

  @Override
  default void run(StepContext context) {
    AppliedSettings.once(context, assumption(), () -> apply(context));
  }

  @Override
  default void count(StepContext context, Census census) {
    census.put("the " + name(), isWanted(current(context)) ? 1 : 0);
  }

  /** One of the site's own properties, or empty. */
  static String property(StepContext context, String name) {
    return context
        .sharePoint()
        .get("/_api/web/AllProperties?$select=" + name)
        .path(name)
        .asText("");
  }

  private void apply(StepContext context) {
    String before = current(context);
    if (isWanted(before)) {
      return;
    }
    if (context.site().fresh() == null && !isUnset(before)) {
      context.warn("the %s is already %s, and was left as it is".formatted(name(), before));
      return;
    }
    write(context);
    if (!isWanted(current(context))) {
      context.warn(
          "SharePoint accepted the %s but does not show it: check it in the site's settings"
              .formatted(name()));
    }
  }
}
