package dev.heddle.tests.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which rack holds what, and what follows from that for an experiment. */
class NamedRackTest {
    @TempDir
    private Path scratch;

    private Path plan(String layout) {
        return Plans.tree(scratch, "", "", "hosts { units = 4  power = 1 kW }\n" + layout);
    }

    @Test
    void eachArrayIsSpreadEvenlyAndALeafStandsWithItsHosts() throws IOException {
        Map<String, String> racks = Plans.racks(plan("rack Row[2] {}"), scratch);
        assertEquals(
                List.of("Row[0]", "Row[0]", "Row[1]", "Row[1]"),
                Stream.of("leaf[0]", "node[3]", "node[4]", "leaf[1]")
                        .map(racks::get)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "units = 42, 1",
        "units = 12, 3",
        "power = 2.5 kW, 4",
        "power = 2.01 kW, 5",
        "units = 17  power = 9 kW, 3"
    })
    void autoTakesAsFewRacksAsWillDo(String limits, int racks) {
        assertEquals(
                racks,
                Cli.metric(Cli.runs(plan("rack Row[auto] { " + limits + " }")).get(0), "racks"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        rack A { power = 3 kW  holds = node[0..3] } rack B {}        | rack A needs 4000 W, but has 3000
        rack { units = 10 } rack A[3] {}                             | units, but has 10
        rack A[auto] { units = 3 }                                   | needs 4 units, but has 3
        rack A { holds = node }                                      | leaf[0] is in no rack
        rack A { holds = node } rack B { holds = [node[1], Tree] }   | `A` holds node[1] already
        rack A { holds = laef } rack B {}                            | did you mean `leaf`?
        rack A { row = 0 } rack B { row = 0  column = 0 }            | racks A and B both stand in column 0 of row 0
        rack A[auto] {} rack B[auto] {}                              | cannot both be as many as the rest needs
        rack A {} rack A {}                                          | there is already a rack `A`
        rack A {} racks = 3                                          | is for numbered racks
        rack A {} hosts on leaf { units = 2 }                        | leaf[0] is no host
        """)
    void aMistakeIsNamed(String layout, String message) {
        Cli.run("check", plan(layout)).failedWith(1, message);
    }

    @Test
    void theSearchBringsHostsToTheirLeavesWithinTheLimits() throws IOException {
        String racks =
                "rack Row[4] { row = 0..3  units = 17  holds = [node[0, 4, 1, 5, 2, 6, 3, 7], leaf] } rack Top { row = 4 }";
        double before = Cli.metric(Cli.runs(plan(racks)).get(0), "cost.cables");
        Path searched = plan(racks + " placement = optimised(minimise = cost)");
        JsonNode run = Cli.runs(searched).get(0);
        assertEquals(
                8 * 10 + 4 * 200 + 4 * 300,
                Cli.metric(run, "cost.cables"),
                "all hosts with their leaves, in the last two rows");
        assertTrue(before > Cli.metric(run, "cost.cables") && Cli.metric(run, "rack.units.max") <= 17);
        assertEquals("Top", Plans.racks(searched, scratch).get("spine[0]"));
    }

    @Test
    void anExperimentOnEitherFabricHasTheStockLengthsAndTheWholeBill() throws IOException {
        Path model = Checkout.write(
                scratch.resolve("two.fabric"), Plans.STOCK.formatted("") + Plans.TREE.formatted("") + """
            fabric Disks { standard = infiniband(HDR)  topology = leaf_spine(hosts = 9, ports = 40) }
            layout Hall on Tree, Disks {
              parts = Stock
              rack Far { row = 0  holds = [node[8], Disks.spine] }
              rack Near { row = 3 }
            }
            faults Outage on Disks { at 1 us fail rack Far }
            param faulty = none
            experiment Ping on Disks {
              layout = Hall  faults = faulty  sweep faulty = [none, Outage]
              job J { hosts = node[0, 8]  work = ping_pong(0 B)  start = 2 us }
            }
            """);
        JsonNode runs = Cli.runs(model);
        assertEquals(Cli.metric(runs.get(0), "cost.total"), Cli.metric(runs.get(1), "cost.total"));
        assertEquals(
                2 * (5 * (1 + 30) + 100),
                Cli.metric(runs.get(1), "J.time"),
                3,
                "two cables and a switch, there and back");
        assertEquals("unfinished", runs.at("/2/status").asText());
        Path configuration = Path.of(Cli.run("generate", model, "--study", "Ping", "--out", scratch.resolve("runs"))
                .succeeded()
                .out()
                .lines()
                .findFirst()
                .orElseThrow());
        assertEquals(Plans.bill(model, scratch), Plans.bill(configuration, scratch));
    }

    @Test
    void aSweepNamesTheUnbeatenDesignsAndTheCheapestThatServesUnderEveryCondition() throws IOException {
        Path model = Checkout.write(scratch.resolve("sweep.fabric"), Plans.STOCK.formatted("") + """
            param taper = 1
            param size = 1 MiB
            fabric Tree { standard = infiniband(HDR)  topology = leaf_spine(hosts = 24, ports = 8, oversubscription = taper)  routing = adaptive }
            layout Hall on Tree { parts = Stock  rack All {} }
            experiment Step on Tree {
              layout = Hall  engine = flow
              job J { work = alltoall(size) }
              sweep taper = [0.6, 1, 3, 7]
              sweep size = [1 MiB, 24 MiB]
              expect J.time < 3 ms
            }
            """);
        String table = Cli.run("run", model, "--study", "Step", "--out", scratch.resolve("out"))
                .out();
        assertEquals(
                List.of("7", "3", "1"),
                Pattern.compile("(?m)^  taper = (\\S+) .* yes$")
                        .matcher(table)
                        .results()
                        .map(row -> row.group(1))
                        .toList(),
                table);
        String verdict = "the cheapest design that meets every expectation: taper = 3, for $5,320";
        assertTrue(table.contains(verdict), table);
        assertTrue(Files.readString(scratch.resolve("out/report.html")).contains(verdict));
    }
}
