package dev.heddle;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each package may use only those before it. */
    private static final List<String> LAYERS = List.of(
            "api",
            "value",
            "rule",
            "catalog",
            "graph",
            "topology",
            "routing",
            "metric",
            "layout",
            "traffic",
            "fault",
            "throttle",
            "infiniband",
            "qos",
            "queue",
            "engine",
            "configuration",
            "capacity",
            "plan",
            "run");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.heddle");

    @Test
    void packagesDependOneWay() {
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage("dev.heddle." + LAYERS.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(i + 1, LAYERS.size())))
                    .check(CLASSES);
        }
        slices().matching("dev.heddle.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void everyPackageIsALayer() {
        noClasses().should().resideOutsideOfPackages(packages(LAYERS)).check(CLASSES);
    }

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "dev.heddle." + layer + "..").toArray(String[]::new);
    }
}
