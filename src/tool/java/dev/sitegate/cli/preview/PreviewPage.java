package dev.sitegate.cli.preview;

import static dev.sitegate.cli.preview.Html.each;
import static dev.sitegate.cli.preview.Html.row;
import static dev.sitegate.cli.preview.Html.tag;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import dev.sitegate.site.Cost;
import dev.sitegate.site.Plan;
import dev.sitegate.site.Step;
import dev.sitegate.template.Outline;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The site that a template would build for one customer, as a page to approve. */
public final class PreviewPage {
  private static final String HEAD =
      """
      <!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
      """;
  private static final List<List<String>> SETTINGS =
      List.of(
          List.of("Language", "/site/language"),
          List.of("Time zone", "/site/timeZone"),
          List.of("Theme", "/theme/name"),
          List.of("Hub", "/hub"),
          List.of("Site design, whose changes are not shown", "/siteDesign"),
          List.of("Sensitivity label", "/sensitivityLabel"));

  private final Outline outline;
  private final JsonNode site;
  private final ListTables tables;

  private PreviewPage(Outline outline) {
    this.outline = outline;
    this.site = outline.json();
    this.tables = new ListTables(site);
  }

  public static String of(String fileName, Outline outline) throws IOException {
    return new PreviewPage(outline).html(fileName);
  }

  private String html(String fileName) throws IOException {
    Step.CreateGroup group = (Step.CreateGroup) outline.plan().steps().get(0);
    SitePages pages =
        new SitePages(
            outline,
            site,
            group.displayName(),
            "…sharepoint.com/sites/" + group.nicknames().get(0));
    String style =
        Resources.toString(Resources.getResource(PreviewPage.class, "preview.css"), UTF_8);
    String colour = site.at("/theme/palette/themePrimary").asText();
    if (colour.matches("#\\p{XDigit}{3,8}")) {
      style += ":root{--theme:" + colour + "}";
    }
    Html body =
        tag(
            "body",
            tag(
                "header",
                tag("small", "Site preview · ", fileName),
                tag("h1", group.displayName()),
                tag("p", group.description())),
            pages.home(),
            chapter("Who can open what", card(AccessTable.of(site))),
            chapter("Libraries and folders", grid(each(site.path("libraries"), this::library))),
            chapter("Lists", each(site.path("lists"), this::list)),
            chapter(
                "Other pages",
                each(
                    site.path("pages"),
                    it -> tag("div.window", pages.page(it)).when(!pages.isHome(it)))),
            chapter("Team and settings", grid(Html.all(team(), settings()))),
            chapter("What depends on the customer", grid(Html.all(fields(), conditions()))),
            chapter("Cost of one site", cost(outline.plan())),
            tag(
                "footer",
                "A sketch made by SiteGate from the template. SharePoint's own look differs."));
    return HEAD
        + tag("title", "Site preview: ", group.displayName()).markup()
        + "<style>"
        + style
        + "</style></head>"
        + body.markup()
        + "</html>";
  }

  private Html library(JsonNode library) {
    FolderTree tree = FolderTree.of(library);
    JsonNode versions = library.path("versioning");
    return card(
            tag("h3", library.path("name"), tree.badge()),
            tag("p.quiet", library.path("description")),
            tree.html(Integer.MAX_VALUE),
            tag(
                    "p.quiet",
                    "Keeps ",
                    versions.path("majorVersions"),
                    " versions",
                    versions.path("minorVersions").asBoolean() ? ", and drafts." : ".")
                .when(versions.has("majorVersions")),
            tables.definitions(library))
        .with("id", SitePages.anchor("library", library.path("name")));
  }

  private Html list(JsonNode list) {
    List<String> columns =
        Stream.concat(Stream.of("Title"), tables.columns(list).stream()).toList();
    return card(
            tag("h3", list.path("name"), FolderTree.of(list).badge()),
            tag("p.quiet", list.path("description")),
            tables.items(list, columns).when(list.has("items")),
            tables.definitions(list))
        .with("id", SitePages.anchor("list", list.path("name")));
  }

  private Html team() {
    return card(
            tag("h3", "Channels in Teams"),
            tag(
                "dl",
                entry("General", "Every Team has it."),
                each(
                    site.at("/team/channels"),
                    it ->
                        entry(it.path("name"), it.path("description"))
                            .when(!it.path("name").asText().equalsIgnoreCase("General")))))
        .when(site.has("team"));
  }

  private Html settings() {
    Html set =
        Html.join(
            SETTINGS.stream()
                .map(
                    it ->
                        entry(it.get(0), site.at(it.get(1)))
                            .when(site.at(it.get(1)).isValueNode())));
    return card(tag("h3", "Settings"), tag("dl", set)).when(!set.equals(Html.NONE));
  }

  private Html fields() {
    return card(
            tag("h3", "Fields in this preview"),
            tag("dl", Html.join(outline.fields().stream().map(PreviewPage::field))))
        .when(!outline.fields().isEmpty());
  }

  private static Html field(Outline.Field field) {
    Html madeUp = tag("span.pill", "made up").when(field.madeUp());
    return entry(field.name(), Html.all(field.value(), " ", madeUp));
  }

  private Html conditions() {
    return card(
            tag("h3", "Conditions"),
            Html.table(
                Stream.of("What", "Only when", "Here"),
                Html.join(
                    outline.conditions().stream()
                        .map(
                            it ->
                                row(
                                    it.subject(),
                                    it.test(),
                                    it.holds() ? tag("span.pill", "included") : "left out")))))
        .when(!outline.conditions().isEmpty());
  }

  private static Html cost(Plan plan) {
    Cost cost = plan.cost();
    return card(
        tag(
            "div.figures",
            figure(cost.units(), "SharePoint units"),
            figure(cost.directoryUnits(), "directory units"),
            figure(cost.requests(), "requests"),
            figure(plan.steps().size(), "steps")),
        tag(
            "p.quiet",
            "Units are the tenant's rate budget, not money. This is for one owner, without polls and retries. A reapply takes up to ",
            plan.carefulCost().units(),
            " SharePoint units."),
        tag(
            "p.quiet",
            "The app needs ",
            plan.permissions().stream()
                .map(it -> it.service() + " " + it.role())
                .collect(joining(", ")),
            "."));
  }

  private static Html figure(int number, String unit) {
    return tag("div", tag("strong", number), unit);
  }

  private static Html entry(Object term, Object meaning) {
    return Html.all(tag("dt", term), tag("dd", meaning));
  }

  private static Html card(Object... content) {
    return tag("div.card", content);
  }

  private static Html grid(Html cards) {
    return tag("div.grid", cards).when(!cards.equals(Html.NONE));
  }

  private static Html chapter(String title, Html content) {
    return tag("section", tag("h2", title), content).when(!content.equals(Html.NONE));
  }
}
