package dev.sitegate.sandbox.tenant;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;

/** A site's change log, which here tells only whether anything has been written since a token. */
final class ChangeLogRoutes implements Routes {
  static final String CHANGES = "/_api/site/GetChanges";

  private final TenantState state;

  ChangeLogRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(Route.site("POST", CHANGES, "changes", "Sites.Read.All", this::since));
  }

  private Reply since(Call call, MatchResult path) {
    String start = call.json().at("/query/ChangeTokenStart/StringValue").asText();
    return Reply.json(
        200,
        Map.of(
            "value",
            start.equals(token(state.site(path.group(1))))
                ? List.of()
                : List.of(Map.of("ChangeType", 2))));
  }

  static String token(SiteContent site) {
    return "1;1;" + site.changes;
  }
}
