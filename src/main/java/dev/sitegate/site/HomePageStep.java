package dev.sitegate.site;

import java.util.List;
import java.util.Map;

/**
 * Makes a published page the site's home page, once. What owners choose afterwards stays.
 *
 * @param fileName such as {@code Welcome.aspx}
 */
public record HomePageStep(String fileName) implements ContentStep {
  static final String SETTING = "homePage";

  private static final String ROOT_FOLDER = "/_api/web/RootFolder";
  private static final String BORN_WITH = "SitePages/Home.aspx";

  @Override
  public String name() {
    return "home page";
  }

  @Override
  public Cost cost() {
    return Cost.REST_READ.plus(Cost.REST_WRITE);
  }

  @Override
  public List<Permission> permissions() {
    return List.of(Permission.SHAREPOINT_FULL_CONTROL, Permission.GROUPS);
  }

  @Override
  public void run(StepContext context) {
    AppliedSettings.once(context, SETTING, () -> apply(context));
  }

  @Override
  public void count(StepContext context, Census census) {
    census.put("home page " + fileName, current(context).equalsIgnoreCase(wanted()) ? 1 : 0);
  }

  private void apply(StepContext context) {
    String current = current(context);
    if (current.equalsIgnoreCase(wanted())) {
      return;
    }
    // A site in another language may be born with another name.
    if (context.site().fresh() != null
        || current.isEmpty()
        || current.equalsIgnoreCase(BORN_WITH)) {
      context.sharePoint().write("PATCH", ROOT_FOLDER, Map.of("WelcomePage", wanted()));
    } else {
      context.warn("the home page is already %s, and was left as it is".formatted(current));
    }
  }

  private String wanted() {
    return "SitePages/" + fileName;
  }

  private static String current(StepContext context) {
    return context
        .sharePoint()
        .get(ROOT_FOLDER + "?$select=WelcomePage")
        .required("WelcomePage")
        .asText("");
  }
}
