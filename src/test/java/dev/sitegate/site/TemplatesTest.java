package dev.sitegate.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sitegate.Json;
import dev.sitegate.customer.CustomerId;
import dev.sitegate.customer.CustomerRequest;
import dev.sitegate.customer.InvalidRequestException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplatesTest {
  private static final CustomerId ID = new CustomerId("C-1001");
  private static final List<String> DEFAULT_OWNERS = List.of("default@x");

  private final Templates templates = Templates.builtIn();

  @Test
  void theStandardPlanRunsFromTheGroupToTheMarker() {
    Plan plan = templates.plan(request("Standard", List.of(), List.of("m@x")), DEFAULT_OWNERS);

    assertThat(plan.steps())
        .extracting(Step::name)
        .containsExactly(
            "group",
            "site",
            "owners",
            "members",
            "libraries",
            "folders in Documents",
            "folders in Deliverables",
            "folders in Deliverables/Final",
            "finish");
    assertThat(plan.steps()).contains(new Step.AddPeople(Role.OWNER, DEFAULT_OWNERS));
    assertThat(Json.read(Json.write(plan), Plan.class)).isEqualTo(plan);
  }

  @Test
  void aPersonIsListedOnceInAnyCaseAndAnOwnerStaysAnOwner() {
    CustomerRequest request =
        request("standard", List.of("a@x", "A@X"), List.of("A@x", "b@x", "B@x"));

    assertThat(templates.plan(request, DEFAULT_OWNERS).steps())
        .filteredOn(Step.AddPeople.class::isInstance)
        .containsExactly(
            new Step.AddPeople(Role.OWNER, List.of("a@x")),
            new Step.AddPeople(Role.MEMBER, List.of("b@x")));
  }

  @Test
  void aFoldersParentsAreCreatedFirstWithoutBeingListed() {
    Template template =
        Json.read(
            "{\"libraries\": [{\"name\": \"Documents\", \"folders\": [\"A/B\"]}, {\"name\": \"Bare\"}]}",
            Template.class);

    assertThat(Planner.plan(template, CustomerRequest.of("1", "n"), DEFAULT_OWNERS).steps())
        .containsSequence(
            new Step.CreateLibraries(List.of(new Library("Bare", null))),
            new Step.CreateFolders("Documents", List.of(), List.of("A")),
            new Step.CreateFolders("Documents", List.of("A"), List.of("B")),
            new Step.MarkFinished("1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"deluxe", "standard.json", "../templates/standard"})
  void anUnknownTemplateIsRefusedWithTheFix(String name) {
    assertThatExceptionOfType(InvalidRequestException.class)
        .isThrownBy(() -> templates.check(request(name, List.of(), List.of())))
        .withMessageContainingAll(name, "templates/");
  }

  @ParameterizedTest
  @CsvSource({
    "Société Générale S.A., societe-generale-s-a",
    "Großmann & Søn, grossmann-son",
    "O’Neil, oneil",
    "İSTANBUL Ｃｏ, istanbul-co",
    "Ромашка, customer",
    "The Quite Extraordinarily Long Holdings Company, the-quite-extraordinarily-long-holdings"
  })
  void aNicknameIsReadableWhereTheNameAllows(String name, String slug) {
    assertThat(GroupNames.nicknames(ID, name))
        .allMatch(nickname -> nickname.length() <= 64)
        .startsWith(slug + "-" + ID.digest().substring(0, 6));
  }

  @Test
  void theUniqueNameNeverChangesOrEverySiteWouldBeBuiltAgain() {
    assertThat(GroupNames.uniqueName(new CustomerId("abc")))
        .isEqualTo("sitegate-ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  }

  private static CustomerRequest request(
      String template, List<String> owners, List<String> members) {
    return new CustomerRequest(ID, "Contoso Ltd", owners, members, template, Map.of(), false);
  }
}
