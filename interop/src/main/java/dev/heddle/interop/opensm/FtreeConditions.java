package dev.heddle.interop.opensm;

import dev.heddle.plan.FabricPlan;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the engine ftree asks of a connected fabric. See {@code construct_fabric} in {@code osm_ucast_ftree.c}. */
final class FtreeConditions {
    private static final int MOST_TIERS = 8;

    private final FabricPlan fabric;
    private final Network network;
    private final boolean hasRootsFile;
    /** The distance of each switch from the nearest root. */
    private final int[] rank;
    /** The switches that have compute ports, by their rank. */
    private final SortedMap<Integer, List<Integer>> leaves = new TreeMap<>();

    private final IntPredicate computes;

    /**
     * @param roots the nodes of the roots file, if there is one
     * @param computes whether a node is a compute port
     */
    FtreeConditions(FabricPlan fabric, Optional<Set<Integer>> roots, IntPredicate computes) {
        this.fabric = fabric;
        this.computes = computes;
        network = fabric.network();
        hasRootsFile = roots.isPresent();
        int[] tiers = SwitchTiers.of(network);
        int top = IntStream.of(tiers).max().orElse(0);
        Set<Integer> named = roots.orElse(Set.of());
        rank = SwitchTiers.from(
                network,
                named.stream().anyMatch(node -> node < network.switches()) ? named::contains : s -> tiers[s] == top);
        IntStream.range(0, network.switches())
                .filter(s -> computePorts(s).findAny().isPresent())
                .forEach(s -> leaves.computeIfAbsent(rank[s], any -> new ArrayList<>())
                        .add(s));
    }

    private IntStream computePorts(int s) {
        return IntStream.of(network.endpointsOn(s))
                .map(host -> network.switches() + host)
                .filter(computes);
    }

    Optional<EngineRefusal> refusal() {
        int deepest = IntStream.of(rank).max().orElse(0);
        if (leaves.size() > 1) {
            return Optional.of(hostsAtSeveralRanks());
        }
        if (leaves.values().stream().mapToInt(List::size).sum() < 2) {
            return refuse("fewer than 2 switches have compute nodes", "use `minhop`");
        }
        int leafRank = leaves.firstKey();
        if (leafRank == 0 || leafRank >= MOST_TIERS) {
            return refuse(
                    "it needs 2 to " + MOST_TIERS + " tiers of switches, and finds " + (leafRank + 1),
                    hasRootsFile
                            ? "name only the top switches in `root_guid_file`"
                            : "use another engine, such as `updn` with `root_guid_file`");
        }
        if (hasRootsFile) {
            return Optional.empty();
        }
        List<String> flaws = leafRank == deepest
                ? new FtreeRegularity(fabric, rank, leaves.values().iterator().next()).flaws()
                : List.of("it ranks " + names(IntStream.range(0, rank.length).filter(s -> rank[s] > leafRank))
                        + " below the leaves");
        return flaws.isEmpty()
                ? Optional.empty()
                : refuse(
                        "without roots it needs a regular fat tree, but " + String.join("; ", flaws),
                        "name the spines with `root_guid_file`");
    }

    /** The rank with the most compute ports is taken for the leaves. */
    private EngineRefusal hostsAtSeveralRanks() {
        List<Integer> usual = Collections.max(
                leaves.values(),
                Comparator.comparingLong(switches ->
                        switches.stream().flatMapToInt(this::computePorts).count()));
        String strays = leaves.values().stream()
                .filter(switches -> !switches.equals(usual))
                .flatMap(List::stream)
                .map(s -> names(computePorts(s)) + " on " + network.name(s))
                .collect(Collectors.joining("; "));
        return new EngineRefusal(
                "all compute nodes must hang on switches of one tier, and these do not: " + strays,
                "move them to leaves, or list their ports in an `io_guid_file`"
                        + (hasRootsFile ? "" : " and the spines in a `root_guid_file`"),
                false);
    }

    /** ftree accepts these, but then reorders a leaf's adapters while it routes them, and skips some. */
    List<String> cablesBetweenLeaves() {
        Set<Integer> all = leaves.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        return network.interSwitchLinks()
                .filter(port -> network.switchOf(port) != network.neighbour(port)
                        && all.contains(network.switchOf(port))
                        && all.contains(network.neighbour(port)))
                .mapToObj(network::linkName)
                .toList();
    }

    private String names(IntStream nodes) {
        return nodes.mapToObj(network::name).collect(Collectors.joining(", "));
    }

    private static Optional<EngineRefusal> refuse(String reason, String advice) {
        return Optional.of(new EngineRefusal(reason, advice, false));
    }
}
