package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.diagram.Box;
import dev.heddle.diagram.Diagram;
import dev.heddle.diagram.FabricDiagram;
import dev.heddle.diagram.Label;
import dev.heddle.diagram.LinkColours;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.ide.Preview;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.topology.generator.TopologyCatalog;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.xml.sax.SAXException;

class DiagramTest {
    @TempDir
    private Path scratch;

    private static FabricPlan fabric(Path model) throws IOException {
        Planner planner = new Planner();
        return planner.fabric(
                ModelFile.load(model).analyzeFabrics(planner).fabrics().get(0), ProblemSite.root());
    }

    private static Diagram draw(Path model) throws IOException {
        FabricPlan fabric = fabric(model);
        return FabricDiagram.of("F", fabric, LinkColours.byRate(fabric));
    }

    private Path model(String text) {
        return Checkout.write(scratch.resolve("m.fabric"), text);
    }

    private static void assertApart(List<Box> boxes, Diagram page) {
        for (int i = 0; i < boxes.size(); i++) {
            Box box = boxes.get(i);
            assertTrue(
                    box.x() >= 0 && box.y() >= 0 && box.right() <= page.width() && box.bottom() <= page.height(),
                    box::toString);
            assertEquals(
                    List.of(),
                    boxes.subList(0, i).stream()
                            .filter(other -> box.x() < other.right()
                                    && other.x() < box.right()
                                    && box.y() < other.bottom()
                                    && other.y() < box.bottom())
                            .toList());
        }
    }

    private static void assertLegible(Diagram diagram) {
        assertApart(diagram.labels().stream().map(Label::box).toList(), diagram);
        assertApart(diagram.nodes().stream().map(Diagram.Node::box).toList(), diagram);
    }

    static Stream<String> topologies() {
        return Stream.concat(
                TopologyCatalog.ALL.entries().stream()
                        .map(CatalogEntry::example)
                        .filter(example -> !example.startsWith("symmetric")),
                Stream.of(
                        "torus(40, 40, 3)",
                        "torus(100)",
                        "dragonfly(6)",
                        "slim_fly(17)",
                        "fat_tree(6, 4)",
                        "polarfly(11)",
                        "dragonfly_plus(2)",
                        "mesh(2)",
                        "hyperx(20, 20)"));
    }

    @ParameterizedTest
    @MethodSource("topologies")
    void nothingOverlapsAndEverySwitchIsInOneBox(String topology) throws IOException {
        Path model = model("fabric F { topology = " + topology + " }");
        Diagram diagram = draw(model);
        assertLegible(diagram);
        assertEquals(
                fabric(model).network().switches(),
                diagram.nodes().stream()
                        .filter(node -> !node.declared().matches("host|node"))
                        .mapToInt(node -> node.tip().contains(" switches, ")
                                ? Integer.parseInt(node.tip().replaceAll(",| .*", ""))
                                : 1)
                        .sum());
    }

    /** The hosts are numbered so that their own order would cross the most links. */
    @Test
    void theRowsOfATreeAreOrderedSoThatLinksDoNotCross() throws IOException {
        List<Diagram.Edge> edges = draw(model("""
                fabric F {
                  switch core  switch leaf[3]  host node[9]
                  for i in 0..8 { link node[i] -- leaf[i mod 3] }
                  for i in 0..2 { link leaf[i] -- core }
                }
                """)).edges().stream()
                .filter(edge -> !edge.ends().isEmpty())
                .toList();
        assertEquals(12, edges.size());
        edges.forEach(one -> edges.stream()
                .filter(other -> other.from().y() == one.from().y())
                .forEach(other -> assertTrue(
                        (one.from().x() - other.from().x())
                                        * (one.to().x() - other.to().x())
                                >= 0,
                        one.tip() + " crosses " + other.tip())));
    }

    /** Some of its spines have a host of their own. */
    @Test
    void aRealClusterHasItsSpinesAboveItsLeaves() throws IOException {
        Diagram diagram = draw(model(Cli.run(
                        "import",
                        "ibnetdiscover",
                        Checkout.shared("data/infiniband/ndr-dgx.ibnetdiscover"),
                        "hosts=machines")
                .succeeded()
                .out()));
        assertLegible(diagram);
        Function<String, List<Double>> rows = kind -> diagram.nodes().stream()
                .filter(node -> node.tip().contains(kind))
                .map(node -> node.box().y())
                .distinct()
                .toList();
        assertEquals(
                List.of(1, 1),
                List.of(rows.apply("SPINE").size(), rows.apply("LEAF").size()));
        assertTrue(rows.apply("SPINE").get(0) < rows.apply("LEAF").get(0));
    }

    private List<String> export(Path model, String... options)
            throws IOException, ParserConfigurationException, SAXException {
        Cli written = Cli.run(Stream.concat(
                                Stream.of("export", "svg", model, "--out", scratch.resolve("out")), Stream.of(options))
                        .toArray())
                .succeeded();
        File file = new File(written.out().lines().findFirst().orElseThrow());
        assertTrue(file.length() < 2_000_000);
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file)
                .getDocumentElement()
                .getTextContent()
                .lines()
                .toList();
    }

    @Test
    void linksShowTheirRateTheirLoadOrTheirFaults() throws IOException, ParserConfigurationException, SAXException {
        Path model = model("""
                param label = "plain"
                fabric F {
                  switch s[3]  host n[3]
                  for i in 0..2 { link n[i] -- s[i] }
                  link s[0] -- s[1] { width = 50% }
                  link s[1] -- s[2]
                }
                faults Late on F { at 12000 cycles fail link s[1] -- s[2] }
                experiment E on F {
                  traffic T { from = 0  pattern = hotspot(1)  load = 0.25  arrivals = periodic }
                  faults = Late
                  sweep label = ["<b>&</svg>"]
                }
                """);
        assertTrue(export(model).contains("s[0] -- s[1]: 0.5"));
        List<String> loads = export(model, "--colour", "load");
        assertTrue(
                loads.containsAll(
                        List.of("s[0] -- s[1]: 50%", "Busiest: s[0]:2 -> s[1] (50%)", "E, label = \"<b>&</svg>\"")),
                loads::toString);
        assertTrue(
                export(model, "--colour", "fault").containsAll(List.of("s[0] -- s[1]: sound", "s[1] -- s[2]: fails")));
        Cli.run("export", "dot", model, "--out", scratch, "--colour", "load").failedWith(2, "--colour is for svg");
    }

    @Test
    void aLargeClusterFoldsIntoGroupsWithCounts() throws IOException, ParserConfigurationException, SAXException {
        assertTrue(export(
                        model(
                                "fabric F { standard = infiniband(NDR)  topology = leaf_spine(hosts = 2048, ports = 64, rails = 8) }"))
                .containsAll(List.of("2,048 hosts", "128 hosts", "32 switches")));
    }

    @Test
    void aPreviewFollowsTheCaretAndLeadsToTheSource() {
        String text = """
                fabric Wired { switch core  host node[2]  for i in 0..1 { link node[i] -- core } }
                fabric Grid { topology = mesh(2, 2) }
                experiment E on Wired { traffic T { load = 0.1 } }
                layout Hall on Grid { racks = 2 }
                """;
        Path file = scratch.resolve("unsaved.fabric");
        Function<String, List<String>> sources =
                at -> Preview.of(file, Map.of(file, text), text.indexOf(at)).sources().stream()
                        .map(SourceLocation::text)
                        .toList();
        assertEquals(List.of("core", "node", "node"), sources.apply("traffic"));
        assertEquals(Collections.nCopies(4, "topology = mesh(2, 2)"), sources.apply("mesh"));
        assertEquals(List.of("layout", "layout"), sources.apply("racks"));
        assertTrue(Preview.of(file, Map.of(file, text.replace("2, 2", "1, 2")), text.indexOf("mesh"))
                .message()
                .startsWith("Line 2: "));
    }
}
