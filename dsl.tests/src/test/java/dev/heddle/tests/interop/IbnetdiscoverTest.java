package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.dsl.ModelFile;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.Planner;
import dev.heddle.routing.analysis.RouteExplorer;
import dev.heddle.rule.ProblemSite;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.tests.support.SampleDumps;
import dev.heddle.topology.Network;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Importing real and made dumps, and routing by their tables. */
class IbnetdiscoverTest {
    @TempDir
    private Path scratch;

    private Cli importText(String dump) {
        return Cli.run("import", "ibnetdiscover", Checkout.write(scratch.resolve("dump.txt"), dump));
    }

    private Path imported(String file, String more, Object... settings) {
        Cli outcome = Cli.run(Stream.concat(
                        Stream.of("import", "ibnetdiscover", Checkout.shared("data/infiniband/" + file)),
                        Stream.of(settings))
                .toArray());
        return Checkout.write(
                scratch.resolve("cluster.fabric"), outcome.succeeded().out() + more);
    }

    private static FabricPlan plan(Path model) throws IOException {
        Planner planner = new Planner();
        return planner.fabric(
                ModelFile.load(model).analyzeFabrics(planner).fabrics().get(0), ProblemSite.root());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ndr-dgx.ibnetdiscover   | 40 | 542 | 532 | {4xNDR=1074}
            selflinks.ibnetdiscover | 2  | 6   | 4   | {4xEDR=4, 4xFDR=3, 4xQDR=2, 4xSDR=1}
            plafrim.ibnetdiscover-p | 9  | 125 | 76  | {4xDDR=32, 4xQDR=163, 4xSDR=6}
            """)
    void realDumpsGiveTheirListedFigures(String file, int switches, int hosts, int links, String rates)
            throws IOException {
        Path model = imported(file, "");
        FabricPlan plan = plan(model);
        Network network = plan.network();
        assertEquals(
                List.of(switches, hosts, links, hosts),
                List.of(network.switches(), network.endpoints(), network.switchLinks(), network.hostLinks()));
        assertEquals(
                rates,
                network.linkedPorts()
                        .filter(port -> port < network.peer(port))
                        .boxed()
                        .collect(Collectors.groupingBy(
                                port -> plan.subnet()
                                        .orElseThrow()
                                        .hardware()
                                        .link(port)
                                        .toString(),
                                TreeMap::new,
                                Collectors.counting()))
                        .toString());
        Cli.run("fmt", "--check", model).succeeded();
        Cli.run("diff", model, Checkout.shared("data/infiniband/" + file)).succeeded();
    }

    @Test
    void theNdrClusterChecksAndCarriesUniformTraffic() {
        Path model = imported(
                "ndr-dgx.ibnetdiscover",
                "experiment U on Cluster { traffic T { load = 0.3 } warmup = 5 us measure = 20 us }");
        String findings = Cli.run("check", model).succeeded().out();
        assertTrue(
                findings.contains("69 nodes have this description")
                        && findings.matches("(?s).*has 14, and \\w+ has 18.*"),
                findings);
        assertEquals(0.3, Cli.metric(Cli.runs(model).get(0), "accepted"), 0.01);
    }

    @Test
    void selfLinksAndFragmentsAreNamed() {
        assertEquals(3, Collections.frequency(Cli.rules(imported("selflinks.ibnetdiscover", "")), "self-link"));
        Cli fragment = Cli.run("import", "ibnetdiscover", Checkout.shared("data/infiniband/odd-names.ibnetdiscover-p"));
        fragment.failedWith(1, "one-sided-link");
        fragment.failedWith(1, "has two peers");
        assertFalse(fragment.err().contains("bad-dump") || fragment.err().contains("import-caveat"), fragment.err());
    }

    @Test
    void plafrimDeliversEveryPairByItsOwnTables() throws IOException {
        Path model = imported(
                "plafrim.ibnetdiscover-p",
                "experiment U on Cluster { traffic T { load = 0.02 } }",
                "tables=" + Checkout.shared("data/infiniband/plafrim.ibroute"));
        FabricPlan plan = plan(model);
        Network network = plan.network();
        RouteExplorer routes = new RouteExplorer(plan.checkedRouting(ProblemSite.root()));
        SortedMap<Integer, Integer> pathsByLinks = new TreeMap<>();
        for (int pair = 0; pair < network.endpoints() * network.endpoints(); pair++) {
            int links = 1;
            for (int s = network.switchOfEndpoint(pair / network.endpoints()); s != Network.NONE; links++) {
                s = network.neighbour(network.port(
                        s,
                        routes.choices(
                                        new RouteExplorer.Position(s, false, 0, 0, Network.NONE, Network.NONE),
                                        pair % network.endpoints())
                                .get(0)
                                .port()));
            }
            pathsByLinks.merge(links, pair / network.endpoints() == pair % network.endpoints() ? 0 : 1, Integer::sum);
        }
        assertEquals(Map.of(2, 2410, 3, 1518, 4, 4978, 5, 3150, 6, 2040, 7, 1404), pathsByLinks);
        assertEquals("ok", Cli.runs(model).get(0).get("status").asText());
    }

    @Test
    void aModelKeepsGuidsPortsAndRates() {
        assertEquals("""
                fabric Cluster {
                  standard = infiniband(HDR)

                  switch left_01 { ports = 8  guid = "0x0000000000000010"  lid = 1  description = "MF0;left-01:MQM8700/U1" }
                  switch right_2 { ports = 8  guid = "0x0000000000000020"  lid = 2  description = "right #2" }

                  host alpha { ports = 2  guid = "0x0000000000000100"  port_guid = "0x0000000000000102"  lid = 3  description = "alpha HCA-1" }
                  host beta { guid = "0x0000000000000200"  port_guid = "0x0000000000000201"  lid = 4  description = "beta HCA-1" }

                  link left_01:1 -- alpha:2
                  link left_01:7 -- right_2:7
                  link left_01:8 -- right_2:8 { speed = EDR  width = 2 }

                  link right_2:1 -- beta
                }
                """, importText(SampleDumps.NODES).succeeded().out().split("\n\n", 2)[1]);
    }

    @Test
    void allFormsAndAllWaysOfSavingThemSayTheSame() {
        for (String dump : List.of(SampleDumps.NODES, SampleDumps.PORTS, SampleDumps.NET)) {
            Cli clean = importText(dump).succeeded();
            Path model = Checkout.write(scratch.resolve("m.fabric"), clean.out().replace("right_2", "right"));
            assertEquals(
                    importText(SampleDumps.NET)
                            .out()
                            .lines()
                            .filter(line -> line.contains("--"))
                            .toList(),
                    clean.out()
                            .replace("right_2", "right")
                            .lines()
                            .filter(line -> line.contains("--"))
                            .toList());
            Cli.run("diff", model, Checkout.write(scratch.resolve("found.txt"), SampleDumps.NODES))
                    .succeeded();
            SampleDumps.savedOrPasted(dump).forEach(saved -> assertEquals(clean, importText(saved)));
        }
    }

    @Test
    void descriptionsStayText() {
        String hostile = "9\\\" } // $(x) /* 名";
        Path model = Checkout.write(
                scratch.resolve("m.fabric"),
                importText(SampleDumps.NODES.replace("alpha HCA-1", hostile).replace("beta HCA-1", hostile))
                        .succeeded()
                        .out());
        assertEquals(List.of("unclear-description", "slow-link"), Cli.rules(model));
        for (String kind : List.of("ibsim", "slurm", "tables")) {
            Cli.run("export", kind, model, "--out", scratch).succeeded();
        }
        Cli.run("diff", model, scratch.resolve("ibsim.net")).succeeded();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '[1](201) '    | '[1](201'    | :21:1
            Ca\t2          | Ca 1         | there is no port 2
            '[8]\t"S-0000000000000010"[8]' | '[8] "S-0000000000000010"[7]' | has two peers
            caguid=0x200   | include a    | does not follow
            """)
    void aDamagedDumpIsRefused(String part, String replacement, String message) {
        Cli outcome = importText(SampleDumps.NODES.replace(part, replacement));
        outcome.failedWith(1, message);
        assertEquals("", outcome.out());
    }

    @Test
    void eachFormOfTablesDecidesTheRoute() {
        Path model = SampleDumps.routedModel(scratch);
        Function<String, Double> latency = tables -> {
            Checkout.write(scratch.resolve("tables.dump"), tables);
            return Cli.metric(Cli.runs(model).get(0), "latency.mean");
        };
        for (SampleDumps.Tables form : SampleDumps.Tables.values()) {
            double fast = latency.apply(form.routing(7, 1));
            assertEquals(
                    4122 * 8 * (1.0 / 50 - 1.0 / 200),
                    latency.apply(form.routing(8, 1)) - fast,
                    1,
                    "port 8 runs at 50 Gbps, and port 7 at 200");
            SampleDumps.savedOrPasted(form.routing(7, 1)).forEach(saved -> assertEquals(fast, latency.apply(saved)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            255 | 1 | missing-route]: left_01 has no route to beta
            5   | 1 | out of port 5, which has no link
            1   | 1 | which leads to alpha
            7   | 8 | forwarding-loop]: packets for beta go round in a loop: left_01:7 -> right_2:8 -> left_01
            -1  | 1 | bad-dump]: tables.dump, line 3
            """)
    void tablesThatOpenSmWouldLoadSilentlyAreRefused(int left, int right, String message) {
        Checkout.write(scratch.resolve("tables.dump"), SampleDumps.Tables.LFTS.routing(left, right));
        Cli.run("check", SampleDumps.routedModel(scratch)).failedWith(1, message);
    }
}
