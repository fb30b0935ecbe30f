package dev.sitegate.site;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sitegate.Reasons;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Applies one of the tenant's site designs, once. A second run could start its flows again. */
public record SiteDesignStep(String designId) implements ContentStep, ObservedStep {
  private static final String UTILITY =
      "/_api/Microsoft.SharePoint.Utilities.WebTemplateExtensions.SiteScriptUtility.";

  /** Of an action's outcomes, these are success and nothing to do. */
  private static final Set<Integer> WELL = Set.of(0, 2);

  @Override
  public String name() {
    return "site design";
  }

  @Override
  public String assumption() {
    return "site-design";
  }

  /** The look at earlier runs is a POST too. */
  @Override
  public Cost cost() {
    return Cost.REST_WRITE.times(2);
  }

  @Override
  public List<Permission> permissions() {
    return List.of(Permission.SHAREPOINT_FULL_CONTROL, Permission.GROUPS);
  }

  @Override
  public void run(StepContext context) {
    AppliedSettings applied = AppliedSettings.of(context);
    if (!applied.has("design-" + designId)) {
      apply(context, AdoptStep.wasAdopted(context));
      applied.add(List.of("design-" + designId));
    }
  }

  @Override
  public void count(StepContext context, Census census) {
    census.put("a run of the site design", runs(context));
  }

  private void apply(StepContext context, boolean adopted) {
    if (runs(context) > 0) {
      return;
    }
    if (adopted) {
      context.warn(
          "the site is adopted, so the site design, which may set its home page, was not run");
      return;
    }
    Object design =
        Map.of("siteDesignId", designId, "webUrl", requireNonNull(context.site().url()));
    JsonNode actions = context.sharePoint().post(UTILITY + "ApplySiteDesign", design).path("value");
    if (actions.isEmpty()) {
      context.warn(
          "the site design %s ran no action: check it, and apply it by hand".formatted(designId));
    }
    for (JsonNode action : actions) {
      if (!WELL.contains(action.path("Outcome").asInt(-1))) {
        context.warn(
            Reasons.shorten(
                "the site design's action \"%s\" did not succeed: %s"
                    .formatted(
                        action.path("Title").asText(),
                        action.path("OutcomeText").asText("no reason was given")),
                500));
      }
    }
  }

  private int runs(StepContext context) {
    return context
        .sharePoint()
        .post(UTILITY + "GetSiteDesignRun", Map.of("siteDesignId", designId))
        .required("value")
        .size();
  }
}
