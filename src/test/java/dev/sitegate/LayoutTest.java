package dev.sitegate;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final String[] CORE = {
    "dev.sitegate",
    "dev.sitegate.message..",
    "dev.sitegate.gate..",
    "dev.sitegate.site..",
    "dev.sitegate.template..",
    "dev.sitegate.operations..",
    "dev.sitegate.diagnostics..",
    "dev.sitegate.build..",
    "dev.sitegate.customer..",
    "dev.sitegate.audit..",
    "dev.sitegate.stored.."
  };
  private static final String[] NOT_DEPLOYED = {
    "dev.sitegate.cli..", "dev.sitegate.sandbox..", "dev.sitegate.simulation.."
  };

  private static JavaClasses source;

  @BeforeAll
  static void read() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    source =
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sitegate");
  }

  @Test
  void theCoreKnowsNothingOfAzure() {
    noClasses()
        .that()
        .resideInAnyPackage(CORE)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "com.azure..",
            "com.microsoft..",
            "io.grpc..",
            "okhttp3..",
            "dev.sitegate.azure..",
            "dev.sitegate.functions..")
        .check(source);
  }

  @Test
  void theCoreIsHandedItsTimeAndRandomness() {
    noClasses()
        .that()
        .resideInAnyPackage(CORE)
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(InstantSource.class, "system")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(UUID.class, "randomUUID")
        .orShould()
        .callMethod(Math.class, "random")
        .orShould()
        .dependOnClassesThat()
        .areAssignableTo(Random.class)
        .check(source);
  }

  @Test
  void theAppNeedsNothingThatIsNotDeployed() {
    noClasses()
        .that()
        .resideOutsideOfPackages(NOT_DEPLOYED)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(NOT_DEPLOYED)
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage("picocli..", "org.apache..")
        .check(source);
  }

  @Test
  void noPackagesDependOnEachOtherInACycle() {
    // Each package is a slice of its own, the root too.
    slices().matching("dev.(**)").should().beFreeOfCycles().check(source);
  }

  @Test
  void adaptersDoNotKnowEachOtherOrTheTriggers() {
    slices().matching("dev.sitegate.azure.(*)..").should().notDependOnEachOther().check(source);
    noClasses()
        .that()
        .resideInAPackage("dev.sitegate.azure..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.sitegate.functions..")
        .check(source);
  }

  @Test
  void everyClassIsInAPartOfTheLayout() {
    classes()
        .should()
        .resideInAnyPackage(CORE)
        .orShould()
        .resideInAnyPackage(NOT_DEPLOYED)
        .orShould()
        .resideInAnyPackage("dev.sitegate.azure..", "dev.sitegate.functions..")
        .check(source);
  }
}
