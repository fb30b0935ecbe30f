package dev.sitegate.site.access;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import dev.sitegate.site.Role;
import dev.sitegate.site.StepContext;
import dev.sitegate.site.access.People.Source;
import dev.sitegate.site.engine.Resource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The inventory's part about people: whom the latest build found behind each address and list. */
@JsonAutoDetect(
    fieldVisibility = JsonAutoDetect.Visibility.ANY,
    isGetterVisibility = JsonAutoDetect.Visibility.NONE)
final class Roster {
  /** By address or object ID, in lower case. */
  private final SortedMap<String, Principal> principals = new TreeMap<>();

  /** Each list's sign-in names, by user ID. */
  private final SortedMap<Source, Map<String, String>> lists = new TreeMap<>();

  /** False until the people that the group already had have been accounted for. */
  boolean begun;

  boolean closed;

  static Roster of(StepContext context) {
    return context.inventory().part("people", Roster.class);
  }

  /**
   * An address that has stopped matching keeps its person, who has more likely been renamed than
   * left.
   */
  void learn(Map<String, Principal> found) {
    found.forEach((who, principal) -> principals.put(lower(who), principal));
  }

  void forgetAllBut(List<String> named) {
    principals.keySet().retainAll(named.stream().map(Roster::lower).collect(toSet()));
  }

  Optional<Principal> find(String who) {
    return Optional.ofNullable(principals.get(lower(who)));
  }

  /** The sign-in names of those that are users, by ID. */
  Map<String, String> users(List<String> addresses) {
    Map<String, String> users = new LinkedHashMap<>();
    addresses.forEach(
        address -> find(address).ifPresent(user -> users.put(user.id(), user.name())));
    return users;
  }

  /** To be changed in place. */
  Map<String, String> list(Source source) {
    return lists.computeIfAbsent(source, first -> new LinkedHashMap<>());
  }

  Map<String, Resource> wanted(Role role) {
    Map<String, Resource> wanted = new LinkedHashMap<>();
    lists.forEach(
        (source, users) -> {
          if (source.gives(role)) {
            users.forEach((id, name) -> wanted.put(id, GroupPeople.person(name)));
          }
        });
    return wanted;
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
