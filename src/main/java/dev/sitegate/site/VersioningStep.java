package dev.sitegate.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import dev.sitegate.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sets how many versions a library keeps, once. What owners choose afterwards stays. */
public record VersioningStep(ListName library, int majorVersions, boolean minorVersions)
    implements ContentStep {
  private static final String LIMIT = "MajorVersionLimit";
  private static final String DRAFTS = "EnableMinorVersions";

  @Override
  public String name() {
    return "versions in " + library;
  }

  @Override
  public Cost cost() {
    return library.costToFind().plus(costOnceFound());
  }

  @Override
  public Cost carefulCost() {
    return library.carefulCostToFind().plus(costOnceFound());
  }

  @Override
  public List<Permission> permissions() {
    return List.of(Permission.SHAREPOINT_MANAGE, Permission.CONTENT, Permission.GROUPS);
  }

  @Override
  public void run(StepContext context) {
    String key = Hashing.sha256().hashString(SiteNames.urlKey(library.name()), UTF_8).toString();
    AppliedSettings.once(context, "v" + key.substring(0, 8), () -> apply(context));
  }

  @Override
  public void count(StepContext context, Census census) {
    census.put(name(), isAsWanted(current(context, path(context))) ? 1 : 0);
  }

  private void apply(StepContext context) {
    String path = path(context);
    JsonNode current = current(context, path);
    if (isAsWanted(current)) {
      return;
    }
    if (context.site().fresh() == null
        && current.path("ItemCount").asInt() > 0
        && keepsMore(current)) {
      context.warn(
          library + " is in use and keeps more versions than the template asks, and was left so");
      return;
    }
    Map<String, Object> settings =
        new TreeMap<>(
            Map.of("EnableVersioning", true, LIMIT, majorVersions, DRAFTS, minorVersions));
    if (minorVersions) {
      settings.put("MajorWithMinorVersionsLimit", majorVersions);
    }
    JsonApi api = context.sharePoint();
    api.send("PATCH", api.url(path), Map.of("If-Match", "*"), Json.write(settings).getBytes(UTF_8));
  }

  private boolean isAsWanted(JsonNode current) {
    return current.path("EnableVersioning").asBoolean()
        && current.path(LIMIT).asInt() == majorVersions
        && current.path(DRAFTS).asBoolean() == minorVersions;
  }

  /** Versions past a lower limit are deleted for good. A limit of 0 is none. */
  private boolean keepsMore(JsonNode current) {
    int limit = current.path(LIMIT).asInt();
    return current.path("EnableVersioning").asBoolean()
        && (limit == 0
            || limit > majorVersions
            || (current.path(DRAFTS).asBoolean() && !minorVersions));
  }

  private String path(StepContext context) {
    return SiteLists.restPath(context.listPath(library));
  }

  private static JsonNode current(StepContext context, String path) {
    return context
        .sharePoint()
        .get(path + "?$select=ItemCount,EnableVersioning," + LIMIT + "," + DRAFTS);
  }

  private static Cost costOnceFound() {
    return Cost.REST_READ.plus(Cost.REST_WRITE);
  }
}
