package dev.sitegate.sandbox.tenant;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a SharePoint site holds. */
final class SiteContent {
  static final String HOST = Audience.SITE.host;

  final String id = HOST + "," + UUID.randomUUID() + "," + UUID.randomUUID();
  final String url;
  final Schema schema = new Schema();
  final List<SiteList> lists = new ArrayList<>();

  /** How often it has been written to. */
  int changes;

  final List<Page> pages = new ArrayList<>();
  private final Map<Class<?>, Object> parts = new HashMap<>();

  SiteContent(String url, String defaultLibrary) {
    this.url = url;
    lists.add(new SiteList(url, defaultLibrary, "Shared Documents", true));
  }

  /** The URL is made once, from the title's plainer characters, and numbered if it is taken. */
  SiteList addList(String title, boolean library) {
    String plain = title.replaceAll("[^\\p{L}\\p{N} _]", "");
    String urlName = plain;
    for (int suffix = 1; hasListAt(urlName); suffix++) {
      urlName = plain + suffix;
    }
    SiteList list = new SiteList(url, title, urlName, library);
    lists.add(list);
    return list;
  }

  /** What one feature's routes keep about this site, in a class of their own. */
  <T> T part(Class<T> type, Supplier<T> initial) {
    return type.cast(parts.computeIfAbsent(type, first -> initial.get()));
  }

  SiteList defaultLibrary() {
    return lists.get(0);
  }

  Stream<SiteList> libraries() {
    return lists.stream().filter(list -> list.library);
  }

  SiteList list(String listId) {
    return Refusal.found(lists.stream().filter(list -> list.id.equals(listId)), listId);
  }

  List<String> columnNames() {
    return names(Schema::addedColumns);
  }

  List<String> contentTypeNames() {
    return names(owner -> owner.types.stream().map(Schema.ContentType::name));
  }

  private List<String> names(Function<Schema, Stream<String>> of) {
    Stream<String> inLists =
        lists.stream().flatMap(list -> of.apply(list.schema).map(name -> list.title + "/" + name));
    return Stream.concat(of.apply(schema), inLists).toList();
  }

  private boolean hasListAt(String urlName) {
    return lists.stream().anyMatch(list -> list.urlName.equalsIgnoreCase(urlName));
  }
}
