package dev.heddle.topology.generator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.Models;
import dev.heddle.run.RunOutcome;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeafSpineTest {
    private static Network build(int hosts, int ports, int rails, int oversubscription) {
        return Models.fabric(Models.generated(Models.call("leaf_spine", hosts, ports, rails, oversubscription), ""))
                .network();
    }

    private static long count(Network network, String array) {
        return IntStream.range(0, network.switches())
                .filter(s -> network.declaredName(s).equals(array))
                .count();
    }

    /** The sizes of NVIDIA's reference designs with switches of 64 ports, and a tapered one. */
    @ParameterizedTest
    @CsvSource({
        "128, 1, 32, 16, 0, 1024",
        "256, 1, 64, 32, 0, 2048",
        "512, 1, 128, 128, 64, 8192",
        "128, 3, 24, 8, 0, 384"
    })
    void theUsualClustersHaveTheUsualParts(
            int hosts, int oversubscription, long leaves, long spines, long cores, int links) {
        Network network = build(hosts, 64, 8, oversubscription);
        assertEquals(
                List.of(leaves, spines, cores),
                Stream.of("leaf", "spine", "core")
                        .map(array -> count(network, array))
                        .toList());
        assertEquals(
                List.of(hosts, 8 * hosts, links), List.of(network.hosts(), network.endpoints(), network.switchLinks()));
    }

    @Test
    void everyShapeKeepsItsRailsApartAndDeliversOverShortestPaths() {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            int ports = 4 + random.nextInt(9);
            int rails = 1 + random.nextInt(3);
            int oversubscription = 1 + random.nextInt(3);
            int uplinks = ports / (1 + oversubscription);
            int hosts = 1 + random.nextInt(Math.min(ports * (ports / 2), 20) / rails * (ports - uplinks));
            String fabric = Models.generated(Models.call("leaf_spine", hosts, ports, rails, oversubscription), "");
            Network network = build(hosts, ports, rails, oversubscription);
            network.linkedPorts().forEach(port -> assertEquals(port, network.peer(network.peer(port)), fabric));
            assertEquals(hosts * rails, network.hostLinks(), fabric);
            for (int leaf = 0; leaf < count(network, "leaf"); leaf++) {
                assertEquals(uplinks, network.degree(leaf), fabric);
                assertEquals(
                        1,
                        IntStream.of(network.endpointsOn(leaf))
                                .map(network::endpointPort)
                                .map(network::portNumber)
                                .distinct()
                                .count(),
                        fabric);
                assertEquals(
                        1,
                        network
                                .linkedPorts(leaf)
                                .filter(network::joinsSwitches)
                                .boxed()
                                .collect(Collectors.groupingBy(network::neighbour, Collectors.counting()))
                                .values()
                                .stream()
                                .distinct()
                                .count(),
                        fabric);
            }
            int endpoints = network.endpoints();
            int[] targets = random.ints(endpoints, 0, endpoints).toArray();
            RunOutcome outcome = Models.run(
                    fabric,
                    "",
                    Models.trace(IntStream.range(0, endpoints)
                            .mapToObj(source -> "0," + source + "," + targets[source] + ",1\n")
                            .collect(Collectors.joining())));
            double shortest = IntStream.range(0, endpoints)
                    .map(source -> SwitchTiers.from(network, s -> s == network.switchOfEndpoint(source))[
                            network.switchOfEndpoint(targets[source])])
                    .average()
                    .orElseThrow();
            assertEquals(endpoints, Models.metric(outcome, "packets.delivered"), fabric);
            assertEquals(shortest + 1, Models.metric(outcome, "hops.mean"), 1e-9, fabric);
        }
    }

    /** Shifts meet no contention in a full tree that is routed well. */
    @ParameterizedTest
    @CsvSource({"24, 16, 1", "32, 16, 2", "64, 16, 2", "128, 16, 4", "256, 16, 4", "128, 64, 8"})
    void onInfiniBandAutoCarriesAnExchangeAtFullRate(int hosts, int ports, int rails) {
        String fabric = Models.generated(Models.call("leaf_spine", hosts, ports, rails), "'standard': 'infiniband'");
        for (String pattern : List.of("tornado", "neighbor", "uniform")) {
            assertEquals(List.of(), Models.problems(fabric, "", "'load': 1, 'pattern': '" + pattern + "'"), pattern);
        }
    }
}
