package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.Builds.permanentReason;
import static dev.sitegate.azure.graph.InlineTemplates.plan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sitegate.sandbox.tenant.Mishap;
import dev.sitegate.sandbox.tenant.SiteEditor;
import dev.sitegate.sandbox.tenant.SiteReport;
import dev.sitegate.site.Step;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Builds on a site that is there already, and that people have worked in. */
class ReapplyTest {
  private static final List<Step> ENGAGEMENT = Builds.engagement();

  @AutoClose private final Builds builds = new Builds();

  @Test
  void whatPeopleHaveRenamedOrEditedIsNeitherOverwrittenNorAddedAgain() {
    SiteEditor editor = builds.built(ENGAGEMENT);
    editor.retitleItem("Project plan", 0, "Kick-off (moved)");
    editor.renameList("Project plan", "Old plan");
    editor.addList("Project plan", false);
    editor.renameList("Legal papers", "Legal");
    editor.renameList("Documents", "Files");
    editor.saveFile("About Contoso Ltd.txt", "Ours now");
    editor.saveDraft("Welcome.aspx", "<p>Not ready</p>");

    builds.assertWritesNothing(ENGAGEMENT);
    assertThat(builds.warnings).hasSize(2).allMatch(it -> it.startsWith("conflict: list "));
  }

  @Test
  void aDeletedStarterItemIsAddedAgain() {
    builds.built(ENGAGEMENT).deleteItem("Project plan", 0);
    builds.built(ENGAGEMENT);

    assertThat(titles()).containsExactly("Final report", "Kick-off with Contoso Ltd");
  }

  @Test
  void reapplyingAddsWhatTheTemplateHasGained() {
    String template =
        """
        {'columns': [{'name': 'A', 'type': '%s'}, {'name': 'B', 'type': 'text'}],
         'contentTypes': [{'name': 'Step', 'base': 'item', 'columns': [%s]}],
         'lists': [{'name': 'Plan', 'contentTypes': ['Step'], 'items': [%s]}]}""";
    builds
        .built(plan(template.formatted("text", "'A'", "{'Title': 'One'}")))
        .addItem("Plan", "TWO");

    builds.built(
        plan(
            template.formatted(
                "date",
                "'A', 'B'",
                "{'Title': 'One'}, {'Title': 'Two'}, {'Title': 'Three', 'B': 'b'}")));

    assertThat(titles()).containsExactly("One", "TWO", "Three");
    assertThat(builds.onlySite().columns())
        .containsExactly("A", "B", "Plan/A", "Plan/SiteGateKey", "Plan/B");
    assertThat(builds.warnings)
        .isNotEmpty()
        .allMatch(w -> w.endsWith("A (its type is \"text\", which cannot be changed)"));
  }

  @Test
  void aFileSavedBetweenTheListingAndTheUploadIsKept() {
    List<Step> steps =
        plan(
            "{'libraries': [{'name': 'Documents', 'files': [{'path': 'a.txt', 'text': 'ours'}]}]}");
    SiteEditor editor = builds.built(steps.subList(0, 2));
    builds.local.failOnce(
        request -> {
          if (request.method().equals("PUT")) {
            editor.saveFile("a.txt", "theirs");
          }
          return false;
        },
        new Mishap.LostReply());

    builds.built(steps);

    assertThat(builds.onlySite().files()).extracting(SiteReport.File::bytes).containsExactly(6);
  }

  @Test
  void aListWhereALibraryBelongsIsLeftAloneAndNamed() {
    builds.built(ENGAGEMENT.subList(0, 2)).addList("Legal papers", false);

    assertThat(permanentReason(builds.run(ENGAGEMENT)))
        .contains("Legal papers is not a library", "rename");
  }

  private List<Object> titles() {
    return builds.onlySite().items().stream().map(item -> item.fields().get("Title")).toList();
  }
}
