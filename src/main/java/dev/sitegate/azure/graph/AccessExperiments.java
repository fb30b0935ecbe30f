package dev.sitegate.azure.graph;

import dev.sitegate.azure.graph.Experiments.Experiment;
import dev.sitegate.site.ChannelsStep;
import dev.sitegate.site.GraphError;
import dev.sitegate.site.JsonApi;
import dev.sitegate.site.ListName;
import dev.sitegate.site.Securable;
import dev.sitegate.site.access.GrantStep;
import dev.sitegate.site.trial.Observation;
import java.util.List;
import java.util.Map;

/** What a repeated write does to permissions and channels, which a calm build never shows. */
final class AccessExperiments {
  static final List<Experiment> ALL =
      List.of(
          new Experiment("repeated-grant", AccessExperiments::repeatedGrant)
              .onlyWith(step -> step instanceof GrantStep grants && grants.observes())
              .afterContent(),
          new Experiment("conflict-channel", AccessExperiments::conflictChannel)
              .onlyWith(ChannelsStep.class::isInstance)
              .afterContent());

  private AccessExperiments() {}

  /** An empty library is opened to the site's own group, so nothing of the template's is. */
  private static Observation repeatedGrant(TrialSite site) {
    ListName library = new ListName("Trial restricted", true);
    site.buildList(library, false);

    JsonApi sharePoint = site.context().sharePoint();
    String id = site.one(site.path() + "/lists", "displayName", library.name()).path("id").asText();
    new Securable(site.context(), Securable.ofList(id)).close(library.name());
    String login = "c:0o.c|federateddirectoryclaimprovider|" + site.ids().groupId();
    for (int time = 0; time < 2; time++) {
      sharePoint.post(
          "/_api/web/lists(guid'%s')/roleassignments/addroleassignment(principalid=%s,roledefid=1073741826)"
              .formatted(
                  id,
                  sharePoint.post("/_api/web/EnsureUser", Map.of("logonName", login)).path("Id")));
    }
    return Observation.holds("a Microsoft 365 group can be given the same access twice");
  }

  private static Observation conflictChannel(TrialSite site) {
    String name = "Trial channel";
    site.build(new ChannelsStep(List.of(new ChannelsStep.Channel(name, null))));
    try {
      site.graph()
          .post("/teams/" + site.ids().groupId() + "/channels", Map.of("displayName", name));
      return Observation.broken("a repeat is accepted");
    } catch (GraphError e) {
      if (!e.alreadyExists()) {
        throw e;
      }
      return Observation.holds("a repeat is refused: " + e.getMessage());
    }
  }
}
