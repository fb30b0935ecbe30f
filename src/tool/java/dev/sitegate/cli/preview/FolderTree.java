package dev.sitegate.cli.preview;

import static dev.sitegate.cli.preview.Html.tag;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.util.Map;
import java.util.TreeMap;

/** A library's folders and files, in the order in which SharePoint lists them. */
final class FolderTree {
  private final Map<String, FolderTree> inside = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private boolean isFile;
  private boolean isRestricted;

  static FolderTree of(JsonNode library) {
    FolderTree top = new FolderTree();
    library
        .path("folders")
        .forEach(folder -> top.at(folder.has("path") ? folder.get("path") : folder));
    library.path("files").forEach(file -> top.at(file.path("path")).isFile = true);
    library.path("restricted").forEach(rule -> top.at(rule.path("path")).isRestricted = true);
    return top;
  }

  Html html(int depth) {
    return tag(
            "ul.tree",
            Html.join(
                inside.entrySet().stream()
                    .sorted((a, b) -> Boolean.compare(a.getValue().isFile, b.getValue().isFile))
                    .map(entry -> entry.getValue().item(entry.getKey(), depth))))
        .when(depth > 0 && !inside.isEmpty());
  }

  Html badge() {
    return Html.all(" ", tag("span.pill.private", "restricted")).when(isRestricted);
  }

  private Html item(String name, int depth) {
    return tag(isFile ? "li.file" : "li.folder", name, badge(), html(depth - 1));
  }

  private FolderTree at(JsonNode path) {
    FolderTree at = this;
    for (String name : Splitter.on('/').omitEmptyStrings().split(path.asText())) {
      at = at.inside.computeIfAbsent(name, first -> new FolderTree());
    }
    return at;
  }
}
