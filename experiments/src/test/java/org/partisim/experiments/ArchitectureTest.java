package org.partisim.experiments;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;
import org.partisim.model.result.Metric;
import org.partisim.model.result.Notice;
import org.partisim.model.spec.Scenario;

/** The dependency picture of docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.partisim");
  private static final String[] SIMULATED = {"org.partisim.core..", "org.partisim.model.."};
  private static final List<String> ROLES =
      List.of("broker", "controller", "client", "coordinator");

  @Test
  void modulesDependOneWay() {
    noClasses()
        .that()
        .resideInAPackage("org.partisim.core..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.partisim.model..", "org.partisim.experiments..")
        .check(CODE);
    noClasses()
        .that()
        .resideInAPackage("org.partisim.model..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.partisim.experiments..", "org.apache.kafka..", "picocli..", "java.nio.file..")
        .check(CODE);
    noClasses().should().dependOnClassesThat().resideInAPackage("org.apache.spark..").check(CODE);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("org.partisim.model.(*)..").should().beFreeOfCycles().check(CODE);
    slices().matching("org.partisim.experiments.(*)..").should().beFreeOfCycles().check(CODE);
  }

  @Test
  void rolesKnowEachOtherOnlyThroughTheProtocol() {
    for (String role : ROLES) {
      String[] others =
          ROLES.stream()
              .filter(other -> !other.equals(role))
              .map(other -> "org.partisim.model." + other + "..")
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("org.partisim.model." + role + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(others)
          .check(CODE);
    }
  }

  @Test
  void onlyTheSimulatorKnowsTheInstruments() {
    classes()
        .that()
        .resideInAPackage("org.partisim.model.analysis")
        .should()
        .onlyHaveDependentClassesThat(
            resideInAnyPackage("org.partisim.model", "org.partisim.model.analysis"))
        .check(CODE);
  }

  @Test
  void rolesKnowNeitherTheScenarioNorItsOperations() {
    noClasses()
        .that()
        .resideInAnyPackage(
            ROLES.stream().map(role -> "org.partisim.model." + role + "..").toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Scenario.class, Metric.class, Notice.class)
        .orShould()
        .dependOnClassesThat()
        .resideInAPackage("org.partisim.model.operations..")
        .check(CODE);
  }

  @Test
  void simulatedCodeHasNoThreadsWallClockOrUnseededRandomness() {
    noClasses()
        .that()
        .resideInAnyPackage(SIMULATED)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Thread.class,
            Executor.class,
            ThreadLocalRandom.class,
            Random.class,
            Clock.class,
            Instant.class)
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(Math.class, "random")
        .check(CODE);
  }
}
