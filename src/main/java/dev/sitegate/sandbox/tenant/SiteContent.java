package dev.sitegate.sandbox.tenant;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** What a SharePoint site holds. */
final class SiteContent {
  static final String HOST = "contoso.sharepoint.example";

  final String id = HOST + "," + UUID.randomUUID() + "," + UUID.randomUUID();
  final String url;
  final List<SiteList> lists = new ArrayList<>();

  /** A list. If it is a document library, it is also a drive, with the same ID. */
  record SiteList(String id, boolean library, Item root) {
    String name() {
      return root.name();
    }
  }

  /** A folder or a file. */
  record Item(String name, boolean folder, List<Item> children) {
    Item(String name, boolean folder) {
      this(name, folder, new ArrayList<>());
    }

    Optional<Item> child(String name) {
      return children.stream().filter(child -> child.name.equalsIgnoreCase(name)).findFirst();
    }

    /** The folders at any depth below this one, each as a path that starts with this one. */
    Stream<String> folderPaths() {
      return children.stream()
          .filter(Item::folder)
          .flatMap(child -> Stream.concat(Stream.of(child.name), child.folderPaths()))
          .map(path -> name + "/" + path);
    }
  }

  SiteContent(String url, String defaultLibrary) {
    this.url = url;
    addList(defaultLibrary, true);
  }

  SiteList addList(String name, boolean library) {
    SiteList list = new SiteList(UUID.randomUUID().toString(), library, new Item(name, true));
    lists.add(list);
    return list;
  }

  SiteList defaultLibrary() {
    return lists.get(0);
  }

  Stream<SiteList> libraries() {
    return lists.stream().filter(SiteList::library);
  }
}
