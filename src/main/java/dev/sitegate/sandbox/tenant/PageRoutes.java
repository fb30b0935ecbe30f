package dev.sitegate.sandbox.tenant;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.MatchResult;

/** Site pages. */
final class PageRoutes {
  private static final String PAGES = "/sites/([^/]+)/pages";

  private final TenantState state;

  PageRoutes(TenantState state) {
    this.state = state;
  }

  List<Route> routes() {
    return List.of(
        Route.listing(PAGES, "pages", this::list),
        Route.write("POST", PAGES, "pages", this::create),
        Route.write(
            "POST",
            PAGES + "/([^/]+)/microsoft\\.graph\\.sitePage/publish",
            "pages",
            this::publish));
  }

  private Reply list(Call call, MatchResult path) {
    return state.page(call, pages(path).stream().map(Page::toJson).toList(), 200);
  }

  private Reply create(Call call, MatchResult path) {
    JsonNode body = call.json();
    String name = body.path("name").asText();
    Refusal.unless(
        body.path("@odata.type").asText().equals("#microsoft.graph.sitePage")
            && name.endsWith(".aspx"),
        "A page needs its type, and a name that ends in .aspx.");
    DriveRoutes.checkName(name);
    if (pages(path).stream().anyMatch(page -> page.name.equalsIgnoreCase(name))) {
      throw new Refusal(409, "nameAlreadyExists", "Name already exists");
    }
    Page page =
        new Page(
            name, body.path("title").asText(), String.join("", body.findValuesAsText("innerHtml")));
    pages(path).add(page);
    return Reply.json(201, page.toJson());
  }

  private Reply publish(Call call, MatchResult path) {
    String id = path.group(2);
    Page page = Refusal.found(pages(path).stream().filter(found -> found.id.equals(id)), id);
    if (++page.publishAttempts == 1 && state.firstPublishFails) {
      throw new Refusal(409, "resourceModified", "The page has changed: its eTag does not match.");
    }
    page.publish();
    return Reply.NO_CONTENT;
  }

  private List<Page> pages(MatchResult path) {
    return state.site(path.group(1)).pages;
  }
}
