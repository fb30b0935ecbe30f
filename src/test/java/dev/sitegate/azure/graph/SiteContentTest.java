package dev.sitegate.azure.graph;

import static dev.sitegate.azure.graph.Builds.LEAD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.hash.Hashing;
import dev.sitegate.message.CustomerRequest;
import dev.sitegate.sandbox.tenant.SiteReport;
import dev.sitegate.site.Step;
import dev.sitegate.template.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteContentTest {
  private static final List<Step> ENGAGEMENT = Builds.engagement();

  @AutoClose private final Builds builds = new Builds();
  @TempDir Path folder;

  @Test
  void aSiteGetsAllThatItsTemplateDeclares() {
    builds.built(ENGAGEMENT);

    SiteReport site = builds.onlySite();
    assertThat(site.url()).endsWith("/sites/client-c-1001");
    assertThat(site.displayName()).isEqualTo("Contoso Ltd (sample-region)");
    assertThat(site.description()).isEqualTo("Our engagement with Contoso Ltd, from 2030-01-31.");
    assertThat(site.owners())
        .containsExactly(
            "admin@contoso.example", "records@contoso.example", "partner@contoso.example");
    assertThat(site.lists()).containsExactly("Documents", "Legal papers", "Project plan");
    assertThat(site.columns())
        .contains("Fee", "Documents/Reviewer", "Legal papers/Fee", "Project plan/Billable")
        .noneMatch(name -> name.endsWith("0"));
    assertThat(site.contentTypes())
        .containsExactly(
            "Agreement", "Milestone", "Legal papers/Agreement", "Project plan/Milestone");
    assertThat(site.folders())
        .contains("Documents/Regions/sample-region/Filings", "Documents/Finance");
    assertThat(site.files())
        .extracting(SiteReport.File::path)
        .containsExactlyInAnyOrder(
            "Documents/About Contoso Ltd.txt", "Documents/Finance/Timesheet.csv");
    assertThat(site.items().get(1).fields())
        .containsAllEntriesOf(
            Map.of("Title", "Final report", "EffortDays", 4.5, "Billable", true, "Fee", 1000.0));
    assertThat(site.pageContents())
        .extracting(SiteReport.PageContent::name, SiteReport.PageContent::published)
        .containsExactly(tuple("Welcome.aspx", true), tuple("Billing.aspx", true));
    assertThat(builds.warnings).isEmpty();
  }

  @Test
  void aStarterFileArrivesByteForByteUnderAnyName() throws IOException {
    byte[] content = {0, -1, -2, 13, 10, 26};
    Files.write(folder.resolve("logo.png"), content);
    Template template =
        template(
            "{'libraries': [{'name': '{{name}}', 'files': [{'path': '{{name}}/{{name}}.png', 'source': 'logo.png'}]}]}");
    List<Step> steps =
        template.plan(CustomerRequest.of("1", "R&D + Zoë's/資料 #1?"), List.of(LEAD)).steps();

    builds.built(steps);

    assertThat(builds.onlySite().files())
        .containsExactly(
            new SiteReport.File(
                "N/N/N.png".replace("N", "R&D + Zoë's-資料 -1-"),
                6,
                Hashing.sha256().hashBytes(content).toString()));
    builds.assertWritesNothing(steps);
  }

  @Test
  void twoCustomersWhoseUrlNameIsTheSameGetASiteEach() throws IOException {
    Template template = template("{'site': {'urlName': '{{name}}'}}");
    builds.built(template.plan(CustomerRequest.of("abc", "Acme"), List.of(LEAD)).steps());
    builds.built(template.plan(CustomerRequest.of("ABC", "Acme"), List.of(LEAD)).steps());

    assertThat(builds.local.report().sites())
        .extracting(SiteReport::url)
        .satisfiesExactly(
            url -> assertThat(url).endsWith("/acme"),
            url -> assertThat(url).matches(".*/acme-\\w{6}"));
  }

  private Template template(String json) throws IOException {
    return Template.read(Files.writeString(folder.resolve("t.json"), json.replace('\'', '"')));
  }
}
