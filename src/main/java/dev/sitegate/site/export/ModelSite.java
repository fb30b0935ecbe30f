package dev.sitegate.site.export;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A site's structure, in the tenant's own words. It has no file, item or person.
 *
 * @param fields the CAML of the site's columns, without SharePoint's own
 * @param navigation the nodes of the quick launch
 * @param channels null if the site has no Team
 */
public record ModelSite(
    String url,
    List<String> fields,
    List<ContentType> contentTypes,
    List<SiteList> lists,
    JsonNode navigation,
    @Nullable List<JsonNode> channels,
    List<String> pages) {

  /** Its columns are named as they are stored. */
  public record ContentType(String id, String name, String description, List<String> columns) {}

  /**
   * A list or library.
   *
   * @param graph as Graph lists it
   * @param settings as SharePoint's own API shows it
   * @param folders null if it has too much in it to look through
   */
  public record SiteList(
      JsonNode graph,
      boolean defaultLibrary,
      JsonNode settings,
      List<String> fields,
      List<String> contentTypeIds,
      List<JsonNode> views,
      @Nullable List<Folder> folders) {}

  /** It is {@code restricted} if it has permissions of its own. */
  public record Folder(String name, boolean restricted, List<Folder> folders) {}
}
