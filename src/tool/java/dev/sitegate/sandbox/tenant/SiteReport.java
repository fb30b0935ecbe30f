package dev.sitegate.sandbox.tenant;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Map;

/**
 * One site and its group, with people as addresses.
 *
 * @param columns the site's by internal name, and a list's such as {@code Actions/ActionDue}
 * @param contentTypes named in the same way
 * @param folders paths that begin with the library, such as {@code Documents/Contracts}
 * @param pages file names, such as {@code Welcome.aspx}
 * @param finished whether the group has SiteGate's marker
 * @param features what {@link Routes#report} adds, such as {@code homePage}. In JSON, these stand
 *     beside the other keys.
 */
public record SiteReport(
    String url,
    String displayName,
    String description,
    String visibility,
    List<String> owners,
    List<String> members,
    List<String> lists,
    List<String> columns,
    List<String> contentTypes,
    List<String> folders,
    List<File> files,
    List<Item> items,
    List<String> pages,
    List<PageContent> pageContents,
    boolean finished,
    @JsonIgnore Map<String, Object> features) {

  @JsonAnyGetter
  Map<String, Object> furtherKeys() {
    return features;
  }

  public record File(String path, int bytes, String sha256) {}

  public record Item(String list, Map<String, Object> fields) {}

  public record PageContent(String name, String title, boolean published, String html) {}
}
