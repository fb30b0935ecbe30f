package dev.sitegate.azure.graph;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.util.Base64URL;
import dev.sitegate.Finding;
import dev.sitegate.Finding.Severity;
import dev.sitegate.site.Permission;
import dev.sitegate.template.DeployedTemplates;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TokenRolesTest {
  @Test
  void eachMissingPermissionIsNamed() {
    assertThat(ofGraph(token("{\"roles\": [\"Group.ReadWrite.All\", \"User.Read.All\"]}")))
        .extracting(Finding::reason)
        .containsExactly("the token lacks Sites.Manage.All", "the token lacks Sites.ReadWrite.All");
  }

  @Test
  void aTokenFromBeforeTheGrantLacksThemAll() {
    assertThat(ofGraph(token("{}")))
        .hasSameSizeAs(Permission.BASIC)
        .allMatch(finding -> finding.severity() == Severity.FAULT);
  }

  @Test
  void anOpaqueTokenOrAPersonsIsUnchecked() {
    for (String token :
        List.of("opaque", "a.!.c", "no.e30.header", token("text"), token("{\"scp\": \"x\"}"))) {
      assertThat(ofGraph(token)).extracting(Finding::severity).containsExactly(Severity.UNCHECKED);
    }
  }

  @Test
  void aTemplateThatIsNotInUseIsOnlyMentioned() {
    DeployedTemplates templates =
        new DeployedTemplates(
            DeployedTemplates.NONE.needed(),
            List.of(
                new DeployedTemplates.Need(Permission.SHAREPOINT_FULL_CONTROL, List.of("client"))),
            Map.of());

    assertThat(TokenRoles.of(token("{}"), Permission.Service.SHAREPOINT, templates))
        .singleElement()
        .matches(it -> it.severity() == Severity.INFO && it.reason().contains("client"));
    assertThat(TokenRoles.of("opaque", Permission.Service.SHAREPOINT, templates)).isEmpty();
  }

  @Test
  void fullControlWillDoForManage() {
    DeployedTemplates.Need need =
        new DeployedTemplates.Need(Permission.SHAREPOINT_MANAGE, List.of("law"));
    DeployedTemplates templates = new DeployedTemplates(List.of(need), List.of(), Map.of());

    assertThat(
            TokenRoles.of(
                token("{\"roles\": [\"Sites.FullControl.All\"]}"),
                Permission.Service.SHAREPOINT,
                templates))
        .extracting(Finding::severity)
        .containsExactly(Severity.PASSED);
  }

  private static List<Finding> ofGraph(String token) {
    return TokenRoles.of(token, Permission.Service.GRAPH, DeployedTemplates.NONE);
  }

  private static String token(String claims) {
    return Base64URL.encode("{\"alg\": \"RS256\"}") + "." + Base64URL.encode(claims) + ".c2ln";
  }
}
