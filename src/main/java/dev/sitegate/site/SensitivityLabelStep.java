package dev.sitegate.site;

import java.util.List;

/** Labels the site, once. Graph lets only a signed-in person label its group. */
public record SensitivityLabelStep(String labelId) implements ContentStep, ObservedStep {
  static final String PROPERTY = "SensitivityLabel2";

  @Override
  public String name() {
    return "sensitivity label";
  }

  @Override
  public String assumption() {
    return "sensitivity-label";
  }

  @Override
  public Cost cost() {
    return AdminProperty.COST;
  }

  @Override
  public List<Permission> permissions() {
    return List.of(Permission.SHAREPOINT_FULL_CONTROL, Permission.GROUPS);
  }

  @Override
  public void run(StepContext context) {
    AppliedSettings applied = AppliedSettings.of(context);
    AdminProperty label = label(context);
    if (!label.value().equalsIgnoreCase(labelId)) {
      // No label reads as nothing, or as an ID of zeros.
      if (applied.has(PROPERTY)
          || (context.site().fresh() == null && !label.value().matches("[0-]*"))) {
        context.warn("the site's sensitivity label is not the template's, and was left as it is");
      } else {
        label.set(labelId);
      }
    }
    applied.add(List.of(PROPERTY));
  }

  @Override
  public void count(StepContext context, Census census) {
    census.put(name(), label(context).value().equalsIgnoreCase(labelId) ? 1 : 0);
  }

  private AdminProperty label(StepContext context) {
    return new AdminProperty(PROPERTY, PROPERTY, name(), context);
  }
}
