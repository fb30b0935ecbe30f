package dev.sitegate.site;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds a site's lists and libraries. A renamed one is still known by its URL. */
public final class SiteLists {
  static final String LIBRARY = "documentLibrary";

  public record Found(String id, String title, String urlName, boolean library, String url) {
    static Found of(JsonNode list) {
      return new Found(
          list.required("id").asText(),
          list.required("displayName").asText(),
          list.required("name").asText(),
          list.at("/list/template").asText().equals(LIBRARY),
          list.path("webUrl").asText());
    }
  }

  private SiteLists() {}

  public static List<Found> all(StepContext context) {
    String listing = context.sitePath() + "/lists?$select=id,name,displayName,list,webUrl";
    return context.graph().all(listing).stream().map(Found::of).toList();
  }

  static String idOf(ListName name, StepContext context) {
    return required(name, all(context)).id();
  }

  static Found required(ListName name, List<Found> lists) {
    return match(name, lists).orElseThrow(() -> TenantException.notYet("the list " + name));
  }

  /** From a list's path in Graph. */
  static String idIn(String listPath) {
    return listPath.substring(listPath.lastIndexOf('/') + 1);
  }

  /** The same list's path in SharePoint's own API. */
  static String restPath(String listPath) {
    return Securable.ofList(idIn(listPath));
  }

  /** The URL goes first, or a newer list that took the old name would pass for the template's. */
  static Optional<Found> match(ListName name, List<Found> lists) {
    List<Found> alike = lists.stream().filter(list -> list.library() == name.library()).toList();
    Set<String> keys =
        Stream.of(name.name(), NeverOpen.neutralName(name.name()))
            .map(SiteNames::urlKey)
            .collect(toSet());
    return alike.stream()
        .filter(list -> keys.contains(SiteNames.urlKey(list.urlName())))
        .findFirst()
        .or(() -> alike.stream().filter(l -> l.title().equalsIgnoreCase(name.name())).findFirst());
  }
}
