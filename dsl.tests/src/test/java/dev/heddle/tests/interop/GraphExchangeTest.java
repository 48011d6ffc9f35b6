package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphExchangeTest {
    @TempDir
    private Path scratch;

    private JsonNode describe(String kind, Path file) {
        Path model = Checkout.write(
                scratch.resolve("imported.fabric"),
                Cli.run("import", kind, file).succeeded().out());
        return Cli.run("describe", model, "--format", "json").succeeded().json().at("/fabrics/0");
    }

    @ParameterizedTest
    @CsvSource({
        "edges, n16d4.edges, 3, 230, 120",
        "edges, n72d4.edges, 4, 7632, 2556",
        "edges, n256d10.edges, 4, 86454, 32640",
        "dimacs, topology_1024_4.bst.gph, 7, 2837760, 523776"
    })
    void publishedGraphsHaveTheirPublishedDistances(String kind, String name, int diameter, double sum, double pairs) {
        JsonNode fabric = describe(kind, Checkout.shared("data/graphs/" + name));
        assertEquals(diameter, Cli.metric(fabric, "diameter"));
        assertEquals(sum, Cli.metric(fabric, "aspl") * pairs, 1e-6);
    }

    @Test
    void aFoundGraphComesBackFromItsEdges() throws IOException {
        Path model = Checkout.write(
                scratch.resolve("m.fabric"), "fabric F { topology = symmetric(60, 5, 4) } layout L on F {}");
        Cli.run("export", "edges", model, "--out", scratch).succeeded();
        assertEquals(
                Cli.run("describe", model, "--format", "json").json().at("/fabrics/0/metrics"),
                describe("edges", scratch.resolve("F.edges")).get("metrics"));
        Cli.run("export", "dot", model, "--study", "L", "--hosts", "--out", scratch)
                .succeeded();
        List<String> dot = Files.readAllLines(scratch.resolve("L.dot"));
        assertEquals(
                List.of(150L + 60, 4L),
                Stream.of(" -- ", "subgraph")
                        .map(part ->
                                dot.stream().filter(line -> line.contains(part)).count())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"edges | # сеть;0 1;1 2 {};2 0", "dimacs | c 网络;p edge 3 3;e 1 2;e 2 3;e 3 1"})
    void theWaysOfSavingAGraphGiveTheSameModel(String kind, String lines) {
        Function<String, String> model = text -> Cli.run("import", kind, Checkout.write(scratch.resolve("g"), text))
                .succeeded()
                .out();
        String clean = model.apply(lines.replace(";", "\n"));
        assertEquals(3, clean.split("link s").length - 1);
        for (String saved : List.of(
                "\uFEFF" + lines.replace(";", "\r\n"),
                lines.replace(";", "\r"),
                lines.toUpperCase(Locale.ROOT).replace(";", "\n"),
                lines.replace(" ", "\t").replace(";", " \n\n  "))) {
            assertEquals(clean, model.apply(saved));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            edges  | 0 1;1 x              | 1 | g:2:1
            edges  | 0 1 5                | 1 | is no edge
            edges  | 0 1;2 2              | 1 | to itself
            edges  | 0 99999999           | 1 | numbered from 0
            edges  | 1 2 5;2 3 5          | 1 | without a weight
            edges  | 0 1;x;1 2;y          | 1 | g:4:1
            edges  | 0,0 0,1;1 2          | 1 | two points
            edges  | 2 1 2;0 1            | 1 | joins two hosts
            edges  | 1 2 2;0 1;0 2        | 1 | host 0 has an edge already
            edges  | 2 1 1;0 2;1 2        | 1 | more edges meet at 2
            edges  | source,target;0,1    | 0 | the title on line 1 is left out
            edges  | 1 3                  | 0 | the vertices 0 and 2 have no edge
            edges  | ;                    | 1 | holds no edge
            edges  | 0 1;1 0              | 0 | listed again
            edges  | 1 2                  | 0 | vertex 0 has no edge
            dimacs | e 1 2                | 1 | comes before
            dimacs | p edge 2 1;e 0 1     | 1 | from 1 to 2
            dimacs | p edge 3 3;e 1 2     | 1 | announces 3 edges
            dimacs | p edge 999999999 1;e 1 2 | 1 | may have
            """)
    void whatIsWrongOrDoubtfulIsNamed(String kind, String lines, int status, String message) {
        Cli.run("import", kind, Checkout.write(scratch.resolve("g"), lines.replace(";", "\n")))
                .failedWith(status, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0,0 0,1/0,1 1,1/1,1 1,0/1,0 0,0 | 4 | 4 | 4 | 2
            4 2 3/0 4/1 4/2 5/3 5/4 5       | 2 | 4 | 1 | 1
            0,1/1;2/"2","3"                 | 4 | 4 | 3 | 3
            0.0e+00 1.0e+00/1.0 2.0         | 3 | 3 | 2 | 2
            """)
    void eachFormOfEdgesGivesItsGraph(String lines, double switches, double hosts, double links, double diameter) {
        JsonNode fabric = describe("edges", Checkout.write(scratch.resolve("g"), lines.replace('/', '\n')));
        assertEquals(
                List.of(switches, hosts, links, diameter),
                Stream.of("switches", "hosts", "links", "diameter")
                        .map(name -> Cli.metric(fabric, name))
                        .toList());
    }

    @Test
    void aHostSwitchGraphTakesNoOtherHosts() {
        Cli.run("import", "edges", Checkout.write(scratch.resolve("g"), "1 1 1\n0 1\n"), "hosts=2")
                .failedWith(2, "places its hosts itself");
    }
}
