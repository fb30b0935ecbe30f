package dev.sitegate.sandbox.tenant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A site page. Each save is a minor version, and publishing makes the next major one. */
final class Page {
  private static final Map<String, ?> APP = Map.of("user", Map.of("displayName", "SharePoint App"));

  final String id = UUID.randomUUID().toString();
  String name;
  int publishAttempts;
  boolean checkedOut;
  List<String> parts = List.of();

  /** As Graph was sent it, and as SharePoint's own API was. */
  JsonNode layout = MissingNode.getInstance();

  String canvas = "[]";

  private String title;
  private String html;
  private Map<String, ?> editor = APP;
  private int major;
  private int minor = 1;

  Page(String name, String title, String html) {
    this.name = name;
    this.title = title;
    this.html = html;
  }

  void saveDraft(String address, String newHtml) {
    editor = Map.of("user", Map.of("displayName", address, "email", address));
    html = newHtml;
    layout = MissingNode.getInstance();
    minor++;
  }

  void saveCanvas(String content, String newHtml) {
    canvas = content;
    html = newHtml;
    checkedOut = false;
    minor++;
  }

  void publish() {
    major++;
    minor = 0;
  }

  boolean wasPublished() {
    return major > 0;
  }

  /** The page as an item of the library that holds it. */
  Map<String, Object> toItemJson() {
    return Map.of(
        "sharepointIds", Map.of("listItemUniqueId", id), "fields", Map.of("FileLeafRef", name));
  }

  Map<String, Object> toJson() {
    return Map.of(
        "@odata.type", "#microsoft.graph.sitePage",
        "id", id,
        "name", name,
        "title", title,
        "createdBy", APP,
        "lastModifiedBy", editor,
        "publishingState",
            Map.of("level", minor == 0 ? "published" : "draft", "versionId", major + "." + minor));
  }

  SiteReport.PageContent report() {
    return new SiteReport.PageContent(name, title, minor == 0, html);
  }
}
