package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.Replies.required;

import com.microsoft.graph.serviceclient.GraphServiceClient;
import com.microsoft.graph.sites.item.SiteItemRequestBuilder;
import dev.sitegate.site.ContentStep;
import dev.sitegate.site.Site;
import dev.sitegate.site.StepResult;
import java.util.ArrayList;
import java.util.List;

/** Hands each kind of content to the class that creates it. Those throw what is not done. */
final class Content {
  private Content() {}

  static StepResult create(GraphServiceClient graph, ContentStep step, Site target) {
    SiteItemRequestBuilder site = graph.sites().bySiteId(required(target.siteId()));
    String url = graph.getRequestAdapter().getBaseUrl() + "/sites/" + target.siteId();
    SiteLists lists = new SiteLists(graph, site);
    List<String> warnings = new ArrayList<>();
    if (step instanceof ContentStep.CreateColumns wanted) {
      warnings.addAll(Columns.createInSite(site, wanted.columns()));
    } else if (step instanceof ContentStep.CreateContentType wanted) {
      new ContentTypes(site, url).create(wanted);
    } else if (step instanceof ContentStep.CreateLists wanted) {
      lists.create(wanted);
    } else if (step instanceof ContentStep.AddContentTypes wanted) {
      new ContentTypes(site, url).copyTo(lists.find(wanted.list()), wanted.types());
    } else if (step instanceof ContentStep.AddColumns wanted) {
      warnings.addAll(Columns.createInList(lists.find(wanted.list()), wanted.columns()));
    } else if (step instanceof ContentStep.CreateFolders wanted) {
      new DriveFolder(graph, lists, wanted.parent()).createFolders(wanted.folders());
    } else if (step instanceof ContentStep.UploadFiles wanted) {
      new DriveFolder(graph, lists, wanted.parent()).upload(wanted.files());
    } else if (step instanceof ContentStep.AddItems wanted) {
      Items.add(lists.find(wanted.list()), wanted.items());
    } else if (step instanceof ContentStep.PublishPages wanted) {
      warnings.addAll(new Pages(graph, site, url).publish(wanted.pages()));
    } else {
      throw new AssertionError("Nothing runs the step " + step.name());
    }
    return new StepResult.Done(target, warnings);
  }
}
