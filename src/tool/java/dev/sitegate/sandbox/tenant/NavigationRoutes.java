package dev.sitegate.sandbox.tenant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.stream.Stream;

/** A site's quick launch, as the menu state that SharePoint's own editor reads and saves. */
final class NavigationRoutes implements Routes {
  private static final String API = "/_api/navigation/";
  private static final String QUICK_LAUNCH = "1025";
  private static final String ORIGIN = "https://" + SiteContent.HOST;

  /** An address in the tenant is kept decoded, and without its host. */
  static final class MenuNode {
    final String key;
    final List<MenuNode> nodes = new ArrayList<>();
    String title;
    String url;
    private int lastKey = 2010;

    MenuNode(String key, String title, String url) {
      this.key = key;
      this.title = title;
      this.url = url;
    }

    Stream<MenuNode> below() {
      return nodes.stream().flatMap(node -> Stream.concat(Stream.of(node), node.below()));
    }

    MenuNode add(String newTitle, String newUrl) {
      MenuNode node = new MenuNode("" + ++lastKey, newTitle, newUrl);
      nodes.add(node);
      return node;
    }

    MenuNode find(String wanted) {
      return Refusal.found(below().filter(it -> it.title.equals(wanted)), wanted);
    }

    MenuNode take(String wanted) {
      MenuNode node = find(wanted);
      detach(node);
      return node;
    }

    void detach(MenuNode node) {
      Stream.concat(Stream.of(this), below()).toList().forEach(it -> it.nodes.remove(node));
    }

    Map<String, Object> toJson() {
      return Map.of(
          "Key",
          key,
          "Title",
          title,
          "SimpleUrl",
          url,
          "NodeType",
          0,
          "IsDeleted",
          false,
          "IsHidden",
          false,
          "Nodes",
          nodes.stream().map(MenuNode::toJson).toList());
    }

    Stream<String> outline(String indent) {
      return nodes.stream()
          .flatMap(
              node ->
                  Stream.concat(
                      Stream.of(indent + node.title + ": " + node.url),
                      node.outline(indent + "  ")));
    }
  }

  private final TenantState state;

  NavigationRoutes(TenantState state) {
    this.state = state;
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.site("GET", API + "MenuState", "navigation", "Sites.Read.All", this::read),
        Route.site(
            "POST", API + "SaveMenuState", "navigation", "Sites.FullControl.All", this::save));
  }

  @Override
  public Map<String, Object> report(Group group) {
    MenuNode menu = of(group.site);
    return Map.of(
        "navigation", menu.below().map(node -> node.title).toList(),
        "navigationOutline", menu.outline("").toList());
  }

  static MenuNode of(SiteContent site) {
    return site.part(MenuNode.class, () -> bornWith(site));
  }

  private static MenuNode bornWith(SiteContent site) {
    String path = site.url.substring(ORIGIN.length());
    MenuNode menu = new MenuNode(QUICK_LAUNCH, "Quick launch", "");
    menu.nodes.addAll(
        List.of(
            new MenuNode("1031", "Home", path),
            new MenuNode("2002", "Conversations", path + "/_layouts/15/groupstatus.aspx"),
            new MenuNode("2003", "Documents", path + "/Shared Documents/Forms/AllItems.aspx"),
            new MenuNode("2005", "Pages", path + "/SitePages/Forms/ByAuthor.aspx"),
            new MenuNode("1034", "Site contents", path + "/_layouts/15/viewlsts.aspx")));
    return menu;
  }

  private Reply read(Call call, MatchResult path) {
    SiteContent site = state.site(path.group(1));
    MenuNode bin = new MenuNode("-1", "Recycle Bin", site.url + "/_layouts/15/RecycleBin.aspx");
    return Reply.json(
        200,
        Map.of(
            "StartingNodeKey", QUICK_LAUNCH,
            "SPWebPrefix", path.group(1),
            "Nodes",
                Stream.concat(of(site).nodes.stream(), Stream.of(bin))
                    .map(MenuNode::toJson)
                    .toList()));
  }

  private Reply save(Call call, MatchResult path) {
    JsonNode sent = call.json().path("menuState");
    Refusal.unless(
        sent.path("StartingNodeKey").asText().equals(QUICK_LAUNCH), "Invalid menu state.");
    MenuNode menu = of(state.site(path.group(1)));
    apply(sent, menu, menu);
    return Reply.json(200, Map.of("value", 200));
  }

  /**
   * A node with no key is new, however like another it is. One that is left out stays, and one that
   * is deleted takes those below it along.
   */
  private void apply(JsonNode sent, MenuNode parent, MenuNode menu) {
    int index = 0;
    for (JsonNode child : sent.path("Nodes")) {
      String key = child.path("Key").asText("");
      String url = child.path("SimpleUrl").asText("");
      MenuNode node =
          key.isEmpty()
              ? menu.add("", "")
              : Refusal.found(menu.below().filter(known -> known.key.equals(key)), key);
      if (child.path("IsDeleted").asBoolean()) {
        menu.detach(node);
        continue;
      }
      node.title = child.path("Title").asText();
      node.url =
          url.startsWith(ORIGIN + "/")
              ? URLDecoder.decode(url.substring(ORIGIN.length()).replace("+", "%2B"), UTF_8)
              : url;
      menu.detach(node);
      parent.nodes.add(index++, node);
      apply(child, node, menu);
    }
  }
}
