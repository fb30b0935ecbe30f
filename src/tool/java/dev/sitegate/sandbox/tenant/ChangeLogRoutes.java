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
    return List.of(
        Route.site("GET", "/_api/site", "changes", "Sites.Read.All", this::current),
        Route.site("POST", CHANGES, "changes", "Sites.Read.All", this::since));
  }

  private Reply current(Call call, MatchResult path) {
    return Reply.json(200, Map.of("CurrentChangeToken", Map.of("StringValue", token(path))));
  }

  private Reply since(Call call, MatchResult path) {
    String start = call.json().at("/query/ChangeTokenStart/StringValue").asText();
    return Reply.json(
        200,
        Map.of("value", start.equals(token(path)) ? List.of() : List.of(Map.of("ChangeType", 2))));
  }

  private String token(MatchResult path) {
    return "1;1;" + state.site(path.group(1)).changes;
  }
}
