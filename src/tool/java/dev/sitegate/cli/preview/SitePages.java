package dev.sitegate.cli.preview;

import static dev.sitegate.cli.preview.Html.each;
import static dev.sitegate.cli.preview.Html.tag;
import static dev.sitegate.cli.preview.ListTables.named;
import static dev.sitegate.cli.preview.ListTables.texts;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import com.google.common.io.ByteSource;
import dev.sitegate.site.SiteUrl;
import dev.sitegate.template.Outline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The site as a visitor would see it: its header, navigation and pages. */
record SitePages(Outline outline, JsonNode site, String title, String address) {
  private static final int MAX_IMAGE_BYTES = 5 * 1024 * 1024;

  /** The ID of the place on this page that shows a list, library or page. */
  static String anchor(String kind, JsonNode name) {
    String key = name.asText().toLowerCase(Locale.ROOT).replaceFirst("\\.aspx$", "");
    return kind + "-" + HexFormat.of().formatHex(key.getBytes(StandardCharsets.UTF_8));
  }

  boolean isHome(JsonNode page) {
    return anchor("page", page.path("name")).equals(anchor("page", site.path("homePage")));
  }

  Html home() {
    Html page =
        Streams.stream(site.path("pages"))
            .filter(this::isHome)
            .findFirst()
            .map(this::page)
            .orElse(
                tag(
                    "article.quiet",
                    "The home page is SharePoint's own, with news and recent activity."));
    Html logo = site.has("logo") ? image(site.path("logo"), "") : Html.NONE;
    return tag(
        "div.window",
        tag("div.address", address),
        tag(
            "div.masthead",
            tag("span.logo", logo),
            tag("div", tag("strong", title), tag("small", "Private group"))),
        tag(
            "div.site",
            tag(
                "nav",
                links(site.path("navigation")),
                tag("small", "SharePoint adds its own links, such as Home and Site contents.")),
            page));
  }

  Html page(JsonNode page) {
    return tag(
            "article",
            tag("h1", page.has("title") ? page.path("title") : page.path("name")),
            text(page),
            each(page.path("sections"), this::section))
        .with("id", anchor("page", page.path("name")));
  }

  private Html section(JsonNode section) {
    // The schema allows only its own layouts.
    return tag(
        "div.section." + section.path("layout").asText("even"),
        each(section.path("columns"), column -> tag("div", each(column, this::part))));
  }

  private Html part(JsonNode part) {
    if (part.has("quickLinks")) {
      return Html.all(
          tag("h2", part.path("title")).when(part.has("title")),
          tag("div.tiles", each(part.path("quickLinks"), this::link)));
    } else if (part.has("image")) {
      return image(part.path("image"), part.at("/image/alt").asText());
    }
    return part.has("list") || part.has("library") ? listPart(part) : text(part);
  }

  private Html listPart(JsonNode part) {
    boolean isList = part.has("list");
    JsonNode name = part.path(isList ? "list" : "library");
    JsonNode list = named(site.path(isList ? "lists" : "libraries"), name.asText());
    JsonNode view =
        Streams.stream(list.path("views"))
            .filter(it -> !part.has("view") && it.path("default").asBoolean())
            .findFirst()
            .orElse(named(list.path("views"), part.path("view").asText()));
    ListTables tables = new ListTables(site);
    List<String> columns =
        view.has("columns") ? texts(view.path("columns")).toList() : List.of("Title");
    return Html.all(
        tag("h2", name, " ", tag("small", view.path("name"))),
        isList ? tables.items(list, columns) : FolderTree.of(list).html(1),
        tag("small", "All starter items, before the view's filter.")
            .when(isList && view.has("filter") && list.has("items")));
  }

  /** This is the HTML that a build sends, in which all of the template's text is escaped. */
  private static Html text(JsonNode holder) {
    return new Html(
        holder
            .path("html")
            .asText()
            .replace("href=\"" + SiteUrl.STAND_IN, "title=\"In this site: ")
            .replace(SiteUrl.STAND_IN, "(this site's address)"));
  }

  private Html links(JsonNode links) {
    return tag("ul", each(links, it -> tag("li", link(it), links(it.path("children")))))
        .when(!links.isEmpty());
  }

  private Html link(JsonNode link) {
    String url = link.path("url").asText();
    Html label = tag("a", link.path("title"));
    return Stream.of("list", "library", "page")
        .filter(link::has)
        .findFirst()
        .map(kind -> label.with("href", "#" + anchor(kind, link.path(kind))))
        .orElseGet(
            () -> {
              if (url.isEmpty()) {
                return tag("b", link.path("title"));
              }
              return url.startsWith(SiteUrl.STAND_IN)
                  ? label.with("title", SiteUrl.fill(url, address))
                  : label.with("href", url).with("class", "outside");
            });
  }

  private Html image(JsonNode image, String alt) {
    String source = image.path("source").asText();
    String type = source.substring(source.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    ByteSource content = image.has("source") ? outline.content(source).orElse(null) : null;
    try {
      if (content == null || content.size() > MAX_IMAGE_BYTES) {
        return tag(
            "div.absent",
            alt,
            tag("small", SiteUrl.fill(image.path("url").asText(source), address)));
      }
      String data =
          "data:image/%s;base64,%s"
              .formatted(
                  type.replace("jpg", "jpeg").replace("svg", "svg+xml"),
                  Base64.getEncoder().encodeToString(content.read()));
      return new Html("<img>").with("alt", alt).with("src", data);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
