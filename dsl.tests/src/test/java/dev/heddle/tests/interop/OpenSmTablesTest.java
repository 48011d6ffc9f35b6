package dev.heddle.tests.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.infiniband.capacity.SubnetRoutes;
import dev.heddle.plan.FabricPlan;
import dev.heddle.routing.algorithm.RoutingCatalog;
import dev.heddle.routing.opensm.OpenSmEngine;
import dev.heddle.routing.opensm.OpenSmRouting;
import dev.heddle.routing.opensm.SwitchTables;
import dev.heddle.rule.ProblemSite;
import dev.heddle.tests.support.Checkout;
import dev.heddle.tests.support.Cli;
import dev.heddle.topology.BridgeLinks;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.topology.SwitchTiers;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables of {@code routing = opensm(...)} are those of real OpenSM on ibsim, for every switch and every LID. */
@Timeout(300)
class OpenSmTablesTest {
    private static final Pattern HEADING_OR_ROW = Pattern.compile(
            "(?m)^(?:Unicast .* guid 0x(\\p{XDigit}+)|0x\\p{XDigit}+ (\\d+) #.*? portguid 0x(\\p{XDigit}+))");

    @TempDir
    private Path scratch;

    static IntStream seeds() {
        return IntStream.range(0, Checkout.effort(4, 44));
    }

    /** ftree takes the whole trees without roots, and all trees with them. updn finds the roots of some. */
    @ParameterizedTest
    @MethodSource("seeds")
    void onRandomFabrics(int seed) throws IOException, InterruptedException {
        RandomSubnets random = new RandomSubnets(seed);
        try (SimulatedSubnet subnet = new SimulatedSubnet(scratch)) {
            FabricPlan fabric = SimulatedSubnet.plan(subnet.start(random.model(seed % 16 == 15 ? 1 : 0)));
            assertEquals("minhop", compare(subnet, fabric, "minhop", List.of()));
            assertEquals("sssp", compare(subnet, fabric, "sssp", List.of()));
            assertEquals("updn", compare(subnet, fabric, "updn", random.roots));
            compare(subnet, fabric, "ftree,updn", List.of());
            if (seed % 4 != 3) {
                assertEquals("ftree", compare(subnet, fabric, "ftree", random.roots));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"selflinks.ibnetdiscover", "plafrim.ibnetdiscover-p", "ndr-dgx.ibnetdiscover"})
    void onRealClusters(String dump) throws IOException, InterruptedException {
        Checkout.requireStrictBuild();
        String model = Cli.run("import", "ibnetdiscover", Checkout.shared("data/infiniband/" + dump))
                .succeeded()
                .out();
        try (SimulatedSubnet subnet = new SimulatedSubnet(scratch)) {
            FabricPlan fabric = SimulatedSubnet.plan(subnet.start(model));
            int[] tiers = SwitchTiers.of(fabric.network());
            int top = IntStream.of(tiers).max().orElseThrow();
            List<String> roots = IntStream.range(0, tiers.length)
                    .filter(s -> tiers[s] == top)
                    .mapToObj(fabric.network()::name)
                    .toList();
            for (OpenSmEngine engine : OpenSmEngine.values()) {
                compare(subnet, fabric, engine.toString(), List.of());
            }
            compare(subnet, fabric, "updn", roots);
            compare(subnet, fabric, "ftree", roots);
        }
    }

    static IntStream seedsOfLosses() {
        return IntStream.range(0, Checkout.effort(1, 12));
    }

    /** Under a manager that keeps running, minhop and updn keep the entries that are still good, even those of ftree. */
    @ParameterizedTest
    @MethodSource("seedsOfLosses")
    void afterALinkIsLost(int seed) throws IOException, InterruptedException {
        RandomSubnets random = IntStream.iterate(4 * seed + seed % 3, other -> other + 100)
                .mapToObj(RandomSubnets::new)
                .filter(RandomSubnets::hasCycle)
                .findFirst()
                .orElseThrow();
        String engines = List.of("ftree", "ftree", "updn", "ftree,sssp", "minhop", "sssp")
                .get(seed % 6);
        try (SimulatedSubnet subnet = new SimulatedSubnet(scratch)) {
            FabricPlan fabric = SimulatedSubnet.plan(subnet.start(random.model(0)));
            Network network = fabric.network();
            OpenSmRouting intact = fit(fabric, engines, seed % 6 == 1 || seed % 6 == 2 ? random.roots : List.of());
            BitSet bridges = BridgeLinks.of(network);
            int lost = network.interSwitchLinks()
                    .filter(port -> !bridges.get(port))
                    .findFirst()
                    .orElseThrow();
            String engine = subnet.routeAfterLoss(
                    options(fabric, engines, intact),
                    fabric.identities().guid(network.switchOf(lost)),
                    network.localPort(lost) + 1);
            assertTables(intact.on(network.without(IntStream.of(lost, network.peer(lost)))), engine, fabric);
        }
    }

    /** Returns the engine in force. */
    private String compare(SimulatedSubnet subnet, FabricPlan fabric, String engines, List<String> roots)
            throws IOException, InterruptedException {
        OpenSmRouting routing = fit(fabric, engines, roots);
        String engine = subnet.route(options(fabric, engines, routing)).orElseThrow();
        assertTables(routing, engine, fabric);
        return engine;
    }

    /** Without the rules, which reject tables that lack a route. */
    static OpenSmRouting fit(FabricPlan fabric, String engines, List<String> roots) {
        List<Value.Field> arguments = new ArrayList<>();
        arguments.add(new Value.Field(
                "engines",
                new Value.Sequence(
                        Stream.of(engines.split(",")).<Value>map(Value.Term::of).toList())));
        if (!roots.isEmpty()) {
            arguments.add(new Value.Field(
                    "roots",
                    new Value.Sequence(roots.stream()
                            .<Value>map(name ->
                                    Quantity.of(fabric.network().switchNames().find(name)))
                            .toList())));
        }
        return (OpenSmRouting) RoutingCatalog.ALL
                .decode(new Value.Term("opensm", List.of(), arguments))
                .fit(
                        SubnetRoutes.context(
                                fabric.topology(), fabric.subnet().orElseThrow().hardware(), 1),
                        ProblemSite.root());
    }

    /** The flags have OpenSM dump its tables. */
    private Path options(FabricPlan fabric, String engines, OpenSmRouting routing) {
        Path roots = Checkout.write(
                scratch.resolve("roots.txt"),
                routing.rootGuids().stream()
                        .map(guid -> NodeIdentities.format(guid) + "\n")
                        .collect(Collectors.joining()));
        return Checkout.write(
                scratch.resolve("opensm.conf"),
                "routing_engine %s\nlmc %d\nlog_flags 0x43\ndump_files_dir %s\n%s"
                        .formatted(
                                engines,
                                fabric.subnet()
                                        .orElseThrow()
                                        .hardware()
                                        .standard()
                                        .lmc(),
                                scratch,
                                routing.rootGuids().isEmpty() ? "" : "root_guid_file " + roots + "\n"));
    }

    private void assertTables(OpenSmRouting routing, String engine, FabricPlan fabric) throws IOException {
        assertEquals(engine, routing.engine().toString());
        Network network = fabric.network();
        NodeIdentities identities = fabric.identities();
        Map<List<Long>, Integer> real = readDump();
        SwitchTables tables = routing.wholeTables();
        int entries = 0;
        for (int s = 0; s < network.switches(); s++) {
            for (int node = 0; node < network.nodes(); node++) {
                int endpoint = node - network.switches();
                int port = endpoint < 0 ? tables.toSwitch(s, node) : tables.toEndpoint(s, endpoint);
                assertEquals(
                        real.getOrDefault(List.of(identities.guid(s), identities.guid(node)), SwitchTables.NO_PATH),
                        port,
                        engine + " at " + network.name(s) + " to node " + node);
                assertTrue(
                        endpoint < 0 || routing.get(s, endpoint) == tables.get(s, endpoint),
                        "packets follow the same tables");
                entries += port == SwitchTables.NO_PATH ? 0 : 1;
            }
        }
        assertEquals(real.size(), entries);
    }

    /** By the GUIDs of the switch and the destination, the port for the first LID. */
    private Map<List<Long>, Integer> readDump() throws IOException {
        Map<List<Long>, Integer> ports = new HashMap<>();
        Path dump = scratch.resolve("opensm-lfts.dump");
        long at = 0;
        for (Matcher line = HEADING_OR_ROW.matcher(Files.readString(dump)); line.find(); ) {
            if (line.group(1) != null) {
                at = Long.parseUnsignedLong(line.group(1), 16);
            } else {
                ports.putIfAbsent(
                        List.of(at, Long.parseUnsignedLong(line.group(3), 16)), Integer.parseInt(line.group(2)));
            }
        }
        Files.delete(dump);
        return ports;
    }
}
