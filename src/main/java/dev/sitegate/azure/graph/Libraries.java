package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.Replies.required;

import com.microsoft.graph.drives.item.items.item.children.ChildrenRequestBuilder;
import com.microsoft.graph.models.Drive;
import com.microsoft.graph.models.DriveCollectionResponse;
import com.microsoft.graph.models.DriveItem;
import com.microsoft.graph.models.DriveItemCollectionResponse;
import com.microsoft.graph.models.Folder;
import com.microsoft.graph.models.ListInfo;
import com.microsoft.graph.serviceclient.GraphServiceClient;
import com.microsoft.graph.sites.item.SiteItemRequestBuilder;
import dev.sitegate.site.Library;
import dev.sitegate.site.Site;
import dev.sitegate.site.Step;
import dev.sitegate.site.StepResult;
import java.util.List;
import java.util.Optional;

/** Creates document libraries and their folders. SharePoint compares their names without case. */
final class Libraries {
  private final GraphServiceClient graph;

  Libraries(GraphServiceClient graph) {
    this.graph = graph;
  }

  StepResult create(Step.CreateLibraries step, Site site) {
    List<Drive> drives = drives(site);
    for (Library library : step.libraries()) {
      if (named(library.name(), drives).isEmpty()) {
        GraphError.unlessPresent(() -> at(site).lists().post(newLibrary(library)));
      }
    }
    return new StepResult.Done(site, List.of());
  }

  StepResult createFolders(Step.CreateFolders step, Site site) {
    Optional<Drive> drive =
        Library.isDefault(step.library())
            ? Optional.of(required(at(site).drive().get()))
            : named(step.library(), drives(site));
    if (drive.isEmpty()) {
      return new StepResult.NotReady(
          "the site has no library %s: if a list has that name, rename it"
              .formatted(step.library()));
    }
    String parent =
        step.parent().isEmpty() ? "root" : "root:/" + String.join("/", step.parent()) + ":";
    ChildrenRequestBuilder children =
        graph
            .drives()
            .byDriveId(required(drive.get().getId()))
            .items()
            .byDriveItemId(parent)
            .children();
    List<DriveItem> existing =
        Replies.all(
            children.get(
                request -> request.queryParameters.select = new String[] {"name", "folder"}),
            DriveItemCollectionResponse::getValue,
            next -> children.withUrl(next).get());
    for (String name : step.folders()) {
      Optional<DriveItem> item =
          existing.stream().filter(child -> name.equalsIgnoreCase(child.getName())).findAny();
      if (item.isEmpty()) {
        GraphError.unlessPresent(() -> children.post(newFolder(name)));
      } else if (item.get().getFolder() == null) {
        return new StepResult.Permanent(
            "%s/%s is a file where a folder belongs: rename it, then send the message again"
                .formatted(step.location(), name));
      }
    }
    return new StepResult.Done(site, List.of());
  }

  private SiteItemRequestBuilder at(Site site) {
    return graph.sites().bySiteId(required(site.siteId()));
  }

  /** Graph shows each document library as a drive. */
  private List<Drive> drives(Site site) {
    return Replies.all(
        at(site)
            .drives()
            .get(request -> request.queryParameters.select = new String[] {"id", "name"}),
        DriveCollectionResponse::getValue,
        next -> at(site).drives().withUrl(next).get());
  }

  private static Optional<Drive> named(String name, List<Drive> drives) {
    return drives.stream().filter(drive -> name.equalsIgnoreCase(drive.getName())).findFirst();
  }

  private static com.microsoft.graph.models.List newLibrary(Library library) {
    ListInfo kind = new ListInfo();
    kind.setTemplate("documentLibrary");
    com.microsoft.graph.models.List list = new com.microsoft.graph.models.List();
    list.setDisplayName(library.name());
    list.setList(kind);
    if (library.description() != null) {
      list.setDescription(library.description());
    }
    return list;
  }

  private static DriveItem newFolder(String name) {
    DriveItem folder = new DriveItem();
    folder.setName(name);
    folder.setFolder(new Folder());
    folder.getAdditionalData().put("@microsoft.graph.conflictBehavior", "fail");
    return folder;
  }
}
