package dev.sitegate.azure.graph;

import com.microsoft.graph.drives.item.items.ItemsRequestBuilder;
import com.microsoft.graph.drives.item.items.item.children.ChildrenRequestBuilder;
import com.microsoft.graph.drives.item.items.item.content.ContentRequestBuilder;
import com.microsoft.graph.models.DriveItem;
import com.microsoft.graph.models.DriveItemCollectionResponse;
import com.microsoft.graph.serviceclient.GraphServiceClient;
import com.microsoft.kiota.RequestInformation;
import dev.sitegate.site.ContentStep.UploadFiles;
import dev.sitegate.site.Folder;
import dev.sitegate.site.StepResult;
import dev.sitegate.site.TenantException;
import java.io.ByteArrayInputStream;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Creates folders and files in one folder. SharePoint compares their names without case. */
final class DriveFolder {
  private static final String ON_CONFLICT = "@microsoft.graph.conflictBehavior";

  private final ItemsRequestBuilder items;
  private final Folder folder;
  private final String baseUrl;

  DriveFolder(GraphServiceClient graph, SiteLists lists, Folder folder) {
    this.items = graph.drives().byDriveId(lists.driveId(folder.library())).items();
    this.folder = folder;
    this.baseUrl = graph.getRequestAdapter().getBaseUrl();
  }

  void createFolders(List<String> names) {
    Map<String, DriveItem> existing = list();
    for (String name : names) {
      DriveItem item = existing.get(name);
      if (item == null) {
        GraphError.unlessPresent(() -> children().post(newFolder(name)));
      } else if (item.getFolder() == null) {
        throw new TenantException(
            new StepResult.Permanent(
                "%s/%s is a file where a folder belongs: rename it, then send the message again"
                    .formatted(folder, name)));
      }
    }
  }

  void upload(List<UploadFiles.File> files) {
    Map<String, DriveItem> existing = list();
    for (UploadFiles.File file : files) {
      if (!existing.containsKey(file.name())) {
        GraphError.unlessPresent(() -> upload(file));
      }
    }
  }

  /** Without the parameter, which the SDK lacks, a file saved since the listing would be lost. */
  private void upload(UploadFiles.File file) {
    String path = folder.path().isEmpty() ? file.name() : path() + "/" + file.name();
    ContentRequestBuilder content = items.byDriveItemId("root:/" + path + ":").content();
    RequestInformation address = content.toGetRequestInformation();
    // Until a request is sent, it points at the global cloud.
    address.pathParameters.put("baseurl", baseUrl);
    try {
      content
          .withUrl(address.getUri() + "?" + ON_CONFLICT + "=fail")
          .put(new ByteArrayInputStream(Base64.getDecoder().decode(file.base64())));
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  private Map<String, DriveItem> list() {
    Map<String, DriveItem> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Replies.all(
            children().get(r -> r.queryParameters.select = new String[] {"name", "folder"}),
            DriveItemCollectionResponse::getValue,
            next -> children().withUrl(next).get())
        .forEach(item -> byName.put(Replies.required(item.getName()), item));
    return byName;
  }

  private ChildrenRequestBuilder children() {
    return items
        .byDriveItemId(folder.path().isEmpty() ? "root" : "root:/" + path() + ":")
        .children();
  }

  private String path() {
    return String.join("/", folder.path());
  }

  private static DriveItem newFolder(String name) {
    DriveItem item = new DriveItem();
    item.setName(name);
    item.setFolder(new com.microsoft.graph.models.Folder());
    item.getAdditionalData().put(ON_CONFLICT, "fail");
    return item;
  }
}
