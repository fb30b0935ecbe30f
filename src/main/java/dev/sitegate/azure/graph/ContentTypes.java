package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.Replies.required;
import static java.util.Objects.requireNonNullElse;

import com.microsoft.graph.models.ColumnDefinition;
import com.microsoft.graph.models.ContentType;
import com.microsoft.graph.models.ContentTypeCollectionResponse;
import com.microsoft.graph.sites.item.SiteItemRequestBuilder;
import com.microsoft.graph.sites.item.contenttypes.item.columns.ColumnsRequestBuilder;
import com.microsoft.graph.sites.item.lists.item.ListItemRequestBuilder;
import com.microsoft.graph.sites.item.lists.item.contenttypes.addcopy.AddCopyPostRequestBody;
import dev.sitegate.site.ContentStep.CreateContentType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Creates a site's content types, and copies them to its lists. */
final class ContentTypes {
  private final SiteItemRequestBuilder site;
  private final String siteUrl;

  ContentTypes(SiteItemRequestBuilder site, String siteUrl) {
    this.site = site;
    this.siteUrl = siteUrl;
  }

  void create(CreateContentType step) {
    ContentType type =
        named(step.type(), ofSite())
            .orElseGet(() -> required(site.contentTypes().post(newType(step))));
    if (step.columns().isEmpty()) {
      return;
    }
    ColumnsRequestBuilder links =
        site.contentTypes().byContentTypeId(required(type.getId())).columns();
    Map<String, ColumnDefinition> linked =
        Columns.byName(links.get(), next -> links.withUrl(next).get());
    Map<String, ColumnDefinition> available = Columns.of(site);
    for (String name : step.columns()) {
      if (!linked.containsKey(name)) {
        ColumnDefinition source = available.get(name);
        if (source == null) {
          throw Replies.notYet("the column " + name);
        }
        ColumnDefinition link = new ColumnDefinition();
        link.getAdditionalData()
            .put("sourceColumn@odata.bind", siteUrl + "/columns/" + source.getId());
        GraphError.unlessPresent(() -> links.post(link));
      }
    }
  }

  void copyTo(ListItemRequestBuilder list, List<String> names) {
    List<ContentType> available = ofSite();
    List<ContentType> copies =
        Replies.all(
            list.contentTypes().get(),
            ContentTypeCollectionResponse::getValue,
            next -> list.contentTypes().withUrl(next).get());
    for (String name : names) {
      String id =
          required(
              named(name, available)
                  .orElseThrow(() -> Replies.notYet("the content type " + name))
                  .getId());
      // A copy's ID begins with its source's, whatever people have renamed it to.
      boolean copied = copies.stream().anyMatch(copy -> required(copy.getId()).startsWith(id));
      if (!copied && named(name, copies).isEmpty()) {
        AddCopyPostRequestBody copy = new AddCopyPostRequestBody();
        copy.setContentType(siteUrl + "/contentTypes/" + id);
        GraphError.unlessPresent(() -> list.contentTypes().addCopy().post(copy));
      }
    }
  }

  private List<ContentType> ofSite() {
    return Replies.all(
        site.contentTypes().get(),
        ContentTypeCollectionResponse::getValue,
        next -> site.contentTypes().withUrl(next).get());
  }

  private static Optional<ContentType> named(String name, List<ContentType> types) {
    return types.stream().filter(type -> name.equalsIgnoreCase(type.getName())).findFirst();
  }

  private static ContentType newType(CreateContentType step) {
    ContentType base = new ContentType();
    base.setId(step.document() ? "0x0101" : "0x01");
    base.setName(step.document() ? "Document" : "Item");
    ContentType type = new ContentType();
    type.setName(step.type());
    type.setDescription(requireNonNullElse(step.description(), ""));
    type.setGroup("SiteGate");
    type.setBase(base);
    return type;
  }
}
