package dev.heddle.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.heddle.study.folder.ResultFolder;
import dev.heddle.tests.support.Checkout;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds all modules to docs/contributing/architecture.md. */
class ArchitectureTest {
    private static final int MOST_FILES_IN_PACKAGE = 21;

    /** The packages of each module, below {@code dev.heddle}. Each may use only those before it. Maven keeps the modules apart. */
    private static final List<Map.Entry<String, String>> MODULES = List.of(
            Map.entry("runtime", """
        api.extension value rule catalog
        topology.search topology topology.generator
        layout.parts layout.floor layout
                    routing routing.opensm routing.analysis routing.grid routing.detour routing.algorithm
        workload.traffic workload.trace workload.reply workload.job workload.job.goal workload.job.collective
        infiniband.link infiniband.borrowing infiniband.qos infiniband.policy infiniband.capacity
        fault throttle metric metric.job metric.energy
        engine.host.loop engine.host engine engine.parallel
        engine.flit.allocator engine.flit.state engine.flit.router engine.flit
        engine.packet.event engine.packet.state engine.packet.port engine.packet
        engine.flow configuration plan.job plan.layout plan.bandwidth plan.traffic plan run"""),
            Map.entry("diagram", "diagram"),
            Map.entry("dsl", """
        dsl.diagnostic dsl.syntax dsl.scoping dsl.evaluation dsl.lowering dsl.validation
        dsl.formatting dsl.generator dsl.manual dsl api"""),
            Map.entry("dsl.ide", "dsl.ide dsl.lsp"),
            Map.entry("interop", """
        interop.common interop.booksim interop.ci interop.graph interop.plan interop.ibnetdiscover interop.ibsim interop.measurement
        interop.opensm.options interop.opensm.congestion interop.opensm.policy interop.opensm interop.slurm interop"""),
            Map.entry("study", "study study.text study.compare study.folder study.report study.slurm study.executor"),
            Map.entry("cli", "cli.terminal cli"));

    private static final List<String> PACKAGES =
            MODULES.stream().flatMap(ArchitectureTest::packages).toList();

    /** What Xtext generates from the grammar, which any part of the language may use. */
    private static final String GENERATED = "dev\\.heddle\\.dsl\\.(model|parser|services|serializer)\\b.*";

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(MODULES.stream()
                    .map(module -> Checkout.ROOT.resolve(module.getKey() + "/target/classes"))
                    .toList());

    private static Stream<String> packages(Map.Entry<String, String> module) {
        return Stream.of(module.getValue().split("\\s+")).map(name -> "dev.heddle." + name);
    }

    private static List<Path> sources(String module) throws IOException {
        try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve(module + "/src/main"))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        Set<String> upwards = new TreeSet<>();
        for (JavaClass user : CLASSES) {
            int own = PACKAGES.indexOf(user.getPackageName());
            user.getDirectDependenciesFromSelf().stream()
                    .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                    .filter(used -> own >= 0 && PACKAGES.indexOf(used.getPackageName()) > own)
                    .forEach(used -> upwards.add(user.getName() + " uses " + used.getName()));
        }
        assertEquals(Set.of(), upwards);
    }

    @Test
    void eachModuleHoldsItsPackagesAndNoOthers() {
        for (Map.Entry<String, String> module : MODULES) {
            assertEquals(
                    packages(module).collect(Collectors.toSet()),
                    CLASSES.stream()
                            .filter(one -> Path.of(one.getSource().orElseThrow().getUri())
                                    .startsWith(Checkout.ROOT.resolve(module.getKey())))
                            .map(JavaClass::getPackageName)
                            .filter(name -> !name.matches(GENERATED))
                            .collect(Collectors.toSet()));
        }
    }

    @Test
    void noPackageIsALongFlatList() throws IOException {
        for (Map.Entry<String, String> module : MODULES) {
            sources(module.getKey()).stream()
                    .filter(file -> !file.endsWith("package-info.java"))
                    .collect(Collectors.groupingBy(Path::getParent, Collectors.counting()))
                    .forEach((folder, files) ->
                            assertTrue(files <= MOST_FILES_IN_PACKAGE, folder + " has " + files + " files"));
        }
    }

    @Test
    void theRuntimeNeedsNoLanguageLibrary() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(MODULES.get(0)).toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.eclipse..", "com.google..")
                .check(CLASSES);
    }

    @Test
    void theLanguageKnowsNothingOfOtherPrograms() throws IOException {
        Pattern program = Pattern.compile("(?i)booksim|opensm|ibnetdiscover|ibsim|slurm|dimacs|sarif");
        for (Path file : sources("dsl")) {
            assertFalse(program.matcher(Files.readString(file)).find(), file.toString());
        }
    }

    /** It chooses an executor by its options, and that is all that it knows of Slurm. */
    @Test
    void theCommandLineOnlyParsesAndPrints() {
        noClasses()
                .that()
                .resideInAPackage("dev.heddle.cli")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..csv..", "..html..", "javax.xml..", "dev.heddle.study.report")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class, Files.class, TextFiles.class, ResultFolder.class)
                .check(CLASSES);
    }

    @Test
    void theEclipsePlugInHasNoLanguageLogic() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.eclipse.emf..", "org.eclipse.xtext..", "dev.heddle.dsl.model..", "dev.heddle.catalog")
                .check(new ClassFileImporter()
                        .importPath(Checkout.require(Checkout.ROOT.resolve("integrations/eclipse/target/classes"))));
    }
}
