package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.Replies.required;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.graph.models.Drive;
import com.microsoft.graph.models.DriveCollectionResponse;
import com.microsoft.graph.models.ListCollectionResponse;
import com.microsoft.graph.models.ListInfo;
import com.microsoft.graph.serviceclient.GraphServiceClient;
import com.microsoft.graph.sites.item.SiteItemRequestBuilder;
import com.microsoft.graph.sites.item.lists.item.ListItemRequestBuilder;
import dev.sitegate.site.ContentStep.CreateLists;
import dev.sitegate.site.ListName;
import dev.sitegate.site.SiteNames;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.TenantException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds and creates a site's lists and libraries. A renamed one is still known by its URL. */
final class SiteLists {
  private static final String LIBRARY = "documentLibrary";

  private final GraphServiceClient graph;
  private final SiteItemRequestBuilder site;

  private record Found(String id, String title, String urlName, boolean library) {}

  SiteLists(GraphServiceClient graph, SiteItemRequestBuilder site) {
    this.graph = graph;
    this.site = site;
  }

  void create(CreateLists step) {
    List<Found> existing = new ArrayList<>(lists());
    for (CreateLists.NewList wanted : step.lists()) {
      ListName name = wanted.list();
      if (match(name, existing).isPresent()) {
        continue;
      }
      if (existing.stream().anyMatch(other -> other.title().equalsIgnoreCase(name.name()))) {
        throw new TenantException(
            new StepResult.Permanent(
                "the site's %s is not a %s: rename it, then send the message again"
                    .formatted(name, name.library() ? "library" : "plain list")));
      }
      GraphError.unlessPresent(() -> site.lists().post(newList(wanted)));
      // Values can give two of a template's lists one name.
      existing.add(new Found("", name.name(), "", name.library()));
    }
  }

  ListItemRequestBuilder find(ListName name) {
    String id =
        name.namesDefaultLibrary()
            ? required(required(graph.drives().byDriveId(driveId(name)).list().get()).getId())
            : idOf(name, lists());
    return site.lists().byListId(id);
  }

  /** Graph reaches a library's folders and files through a drive. */
  String driveId(ListName library) {
    if (library.namesDefaultLibrary()) {
      return required(required(site.drive().get()).getId());
    }
    List<Drive> drives =
        Replies.all(
            site.drives()
                .get(r -> r.queryParameters.select = new String[] {"id", "name", "webUrl"}),
            DriveCollectionResponse::getValue,
            next -> site.drives().withUrl(next).get());
    return idOf(library, drives.stream().map(SiteLists::found).toList());
  }

  private List<Found> lists() {
    String[] select = {"id", "name", "displayName", "list"};
    return Replies.all(
            site.lists().get(request -> request.queryParameters.select = select),
            ListCollectionResponse::getValue,
            next -> site.lists().withUrl(next).get())
        .stream()
        .map(
            list ->
                new Found(
                    required(list.getId()),
                    required(list.getDisplayName()),
                    required(list.getName()),
                    list.getList() != null && LIBRARY.equals(list.getList().getTemplate())))
        .toList();
  }

  private static Found found(Drive drive) {
    String url = required(drive.getWebUrl());
    String urlName = URLDecoder.decode(url.substring(url.lastIndexOf('/') + 1), UTF_8);
    return new Found(required(drive.getId()), required(drive.getName()), urlName, true);
  }

  private static String idOf(ListName name, List<Found> lists) {
    return match(name, lists).map(Found::id).orElseThrow(() -> Replies.notYet("the list " + name));
  }

  /** The URL goes first, or a newer list that took the old name would pass for the template's. */
  private static Optional<Found> match(ListName name, List<Found> lists) {
    List<Found> alike = lists.stream().filter(list -> list.library() == name.library()).toList();
    String key = SiteNames.urlKey(name.name());
    return alike.stream()
        .filter(list -> SiteNames.urlKey(list.urlName()).equals(key))
        .findFirst()
        .or(() -> alike.stream().filter(l -> l.title().equalsIgnoreCase(name.name())).findFirst());
  }

  private static com.microsoft.graph.models.List newList(CreateLists.NewList wanted) {
    ListInfo kind = new ListInfo();
    kind.setTemplate(wanted.list().library() ? LIBRARY : "genericList");
    kind.setContentTypesEnabled(wanted.contentTypes());
    com.microsoft.graph.models.List list = new com.microsoft.graph.models.List();
    list.setDisplayName(wanted.list().name());
    list.setList(kind);
    if (wanted.description() != null) {
      list.setDescription(wanted.description());
    }
    return list;
  }
}
