package dev.sitegate.site;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a list, library or folder is, by SharePoint's IDs, since an address depends on names and on
 * the site's language.
 *
 * @param listItemId null for a whole list or library, and likewise {@code driveItemId}
 */
public record Location(
    String listId, boolean library, @Nullable String listItemId, @Nullable String driveItemId) {
  /** Empty if the site has no such place. */
  public static Optional<Location> find(Folder folder, StepContext context) {
    try {
      if (folder.path().isEmpty()) {
        String listId = SiteLists.idIn(context.listPath(folder.library()));
        return Optional.of(new Location(listId, folder.library().library(), null, null));
      }
      return context
          .graph()
          .find(folder.itemPath(context.drivePath(folder.library())) + "?$select=id,sharepointIds")
          .map(
              item ->
                  new Location(
                      item.requiredAt("/sharepointIds/listId").asText(),
                      true,
                      item.requiredAt("/sharepointIds/listItemId").asText(),
                      item.required("id").asText()));
    } catch (TenantException e) {
      if (e.isAboutSomethingMissing()) {
        return Optional.empty();
      }
      throw e;
    }
  }

  public static Cost costToFind(Folder folder, boolean careful) {
    ListName library = folder.library();
    Cost ofLibrary = careful ? library.carefulCostToFind() : library.costToFind();
    if (folder.path().isEmpty()) {
      return ofLibrary;
    }
    return library.namesDefaultLibrary() ? Cost.READ : Cost.READ.plus(ofLibrary);
  }

  /** Its path in SharePoint's own API. */
  public String address() {
    return Securable.ofList(listId) + (listItemId == null ? "" : "/items(" + listItemId + ")");
  }

  public Securable securable(StepContext context) {
    return new Securable(context, address());
  }
}
