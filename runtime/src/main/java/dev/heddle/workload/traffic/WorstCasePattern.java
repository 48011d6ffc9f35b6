package dev.heddle.workload.traffic;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.Topology;
import dev.heddle.topology.generator.FlattenedButterfly;
import dev.heddle.topology.generator.GroupedTopology;
import dev.heddle.topology.generator.LatticeCoordinates;
import java.util.BitSet;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The traffic that is hardest for minimal routing on a topology of low diameter. */
final class WorstCasePattern {
    static final CatalogEntry<TrafficPattern> ENTRY = CatalogEntry.of(
            "worst_case",
            "What minimal routing carries least of. On a dragonfly or dragonfly+ it is `next_group`, and on a flattened butterfly or HyperX all hosts of a switch send to the next switch in each dimension. "
                    + "On any other graph of diameter 2, they send to one switch two links away, so that the hosts of two switches share a link.",
            arguments -> WorstCasePattern::fit);

    private WorstCasePattern() {}

    private static DestinationDistribution fit(Topology topology, Network network, ProblemSite site) {
        if (topology instanceof GroupedTopology) {
            return RandomPatterns.nextGroup(topology, network, site);
        }
        if (topology instanceof FlattenedButterfly grid) {
            return bySwitch(network, s -> diagonalNeighbour(s, grid.lattice()));
        }
        if (IntStream.of(network.hostsPerSwitch()).distinct().count() > 1
                || network.hostLinks() < network.endpoints()
                || topology.distances(network).diameter() != 2) {
            throw site.reject(
                    Rule.PATTERN_MISMATCH,
                    "`worst_case` needs a dragonfly, a flattened butterfly, or a graph of diameter 2 with as many hosts on each switch",
                    "on a mesh or torus, try `tornado` and `transpose`");
        }
        int[] targets = overlappingPairs(network);
        return bySwitch(network, s -> targets[s]);
    }

    private static int diagonalNeighbour(int switchId, LatticeCoordinates lattice) {
        return IntStream.range(0, lattice.dimensions())
                .map(d -> (switchId / lattice.stride(d) + 1) % lattice.radix(d) * lattice.stride(d))
                .sum();
    }

    /** Each endpoint keeps its place on the switch. */
    private static DestinationDistribution bySwitch(Network network, IntUnaryOperator target) {
        int[] destinations = new int[network.endpoints()];
        for (int s = 0; s < network.switches(); s++) {
            int[] from = network.endpointsOn(s);
            int[] to = network.endpointsOn(target.applyAsInt(s));
            IntStream.range(0, from.length).forEach(place -> destinations[from[place]] = to[place]);
        }
        return DestinationDistribution.fixed(destinations);
    }

    /**
     * Lines all switches up, and has each send to the next but one (Kathareios and others, 2015). As far as a greedy walk
     * finds, the only shortest path there is by the next, so that each link of the line carries the hosts of two switches.
     */
    private static int[] overlappingPairs(Network network) {
        int switches = network.switches();
        int[] line = new int[switches];
        BitSet placed = new BitSet();
        placed.set(0);
        for (int i = 1; i < switches; i++) {
            Set<Integer> before =
                    i < 2 ? Set.of() : neighbours(network, line[i - 2]).boxed().collect(Collectors.toSet());
            line[i] = neighbours(network, line[i - 1])
                    .filter(next -> !placed.get(next)
                            && !before.contains(next)
                            && neighbours(network, next)
                                            .filter(before::contains)
                                            .count()
                                    <= 1)
                    .findFirst()
                    .orElse(placed.nextClearBit(0));
            placed.set(line[i]);
        }
        int[] targets = new int[switches];
        IntStream.range(0, switches).forEach(i -> targets[line[i]] = line[(i + 2) % switches]);
        return targets;
    }

    private static IntStream neighbours(Network network, int switchId) {
        return network.linkedPorts(switchId).filter(network::joinsSwitches).map(network::neighbour);
    }
}
