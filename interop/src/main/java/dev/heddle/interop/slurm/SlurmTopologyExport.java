package dev.heddle.interop.slurm;

import static java.util.Objects.requireNonNull;

import dev.heddle.interop.common.FabricExport;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import dev.heddle.topology.SwitchTiers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes Slurm's topology.conf for its tree plug-in. Switches with hosts are leaves, and each other switch lists those
 * one tier below. Where that leaves connected switches without a common top, as in a torus, one is added.
 */
public final class SlurmTopologyExport implements FabricExport {
    private static final int MAX_NAME = 64;

    @Override
    public String fileName() {
        return "topology.conf";
    }

    @Override
    public boolean takes(FabricPlan fabric) {
        return true;
    }

    @Override
    public void check(FabricPlan fabric, ProblemSite site) {
        Network network = fabric.network();
        NodeIdentities identities = fabric.identities();
        if (network.hostLinks() == 0) {
            throw site.reject(Rule.CANNOT_EXPORT, "this fabric has no host for Slurm to place", "");
        }
        Map<String, Integer> owners = new HashMap<>();
        Map<String, Integer> leaves = new HashMap<>();
        ProblemSite.attemptAll(network.nodes(), node -> {
            String name = name(node, network, identities);
            boolean isSwitch = node < network.switches();
            int other = owners.computeIfAbsent((isSwitch ? "switch " : "") + name, any -> node);
            if (name.length() > MAX_NAME
                    || (other != node && machine(node, network, identities).isEmpty())) {
                throw identities
                        .site(node, site)
                        .reject(
                                Rule.CANNOT_EXPORT,
                                "in Slurm %s would be `%s`, %s"
                                        .formatted(
                                                network.name(node),
                                                name,
                                                other == node
                                                        ? "which is over " + MAX_NAME + " characters"
                                                        : "like " + network.name(other)),
                                "rename it");
            }
            int leaf = isSwitch ? node : network.switchOfHost(node - network.switches());
            if (leaf == Network.NONE) {
                throw identities
                        .site(node, site)
                        .reject(Rule.CANNOT_EXPORT, network.name(node) + " has no link, so the file would omit it", "");
            }
            if (!isSwitch && leaves.computeIfAbsent(name, any -> leaf) != leaf) {
                site.report(
                        Rule.NOT_EXPORTED,
                        "some machines, such as `%s`, have adapters on several leaves, and are listed under each"
                                .formatted(name),
                        "Slurm may count such a machine more than once");
            }
            return node;
        });
    }

    /** The first word of a host's description is its machine's name. */
    private static Optional<String> machine(int node, Network network, NodeIdentities identities) {
        return identities
                .stated(node)
                .find(NodeIdentities.DESCRIPTION)
                .filter(text -> node >= network.switches() && !NodeIdentities.isFactoryDefault(text))
                .map(text -> text.strip().split(" ", 2)[0])
                .filter(word -> word.matches("\\w[\\w.-]*"));
    }

    private static String name(int node, Network network, NodeIdentities identities) {
        return machine(node, network, identities)
                .orElseGet(() -> network.name(node).replaceAll("[\\[\\]]", ""));
    }

    @Override
    public String text(FabricPlan fabric) {
        Network network = fabric.network();
        NodeIdentities identities = fabric.identities();
        Function<IntStream, String> list = nodes -> SlurmHostList.compress(
                nodes.mapToObj(node -> name(node, network, identities)).toList());
        List<SlurmSwitch> switches = new ArrayList<>();
        List<SlurmSwitch> addedTops = new ArrayList<>();
        int[] tiers = SwitchTiers.of(network);
        Map<Integer, BitSet> leavesBelow = new LinkedHashMap<>();
        Set<Integer> tops = new LinkedHashSet<>();
        IntStream.range(0, tiers.length)
                .filter(s -> tiers[s] != Network.NONE)
                .boxed()
                .sorted(Comparator.comparingInt(s -> tiers[s]))
                .forEach(s -> {
                    int[] below = network.linkedPorts(s)
                            .filter(network::joinsSwitches)
                            .map(network::neighbour)
                            .filter(other -> tiers[other] < tiers[s])
                            .distinct()
                            .sorted()
                            .toArray();
                    BitSet leaves = new BitSet();
                    leaves.set(s, tiers[s] == 0);
                    IntStream.of(below).forEach(child -> leaves.or(leavesBelow.getOrDefault(child, leaves)));
                    leavesBelow.put(s, leaves);
                    IntStream.of(below).forEach(tops::remove);
                    tops.add(s);
                    switches.add(new SlurmSwitch(
                            name(s, network, identities),
                            tiers[s] == 0,
                            list.apply(
                                    tiers[s] == 0
                                            ? IntStream.of(network.hostsOn(s)).map(host -> host + network.switches())
                                            : IntStream.of(below))));
                });
        ConnectedComponents components = new ConnectedComponents(network);
        tops.stream()
                .collect(Collectors.groupingBy(components::ofSwitch, TreeMap::new, Collectors.toList()))
                .forEach((part, own) -> {
                    long leaves = IntStream.range(0, tiers.length)
                            .filter(s -> tiers[s] == 0 && components.ofSwitch(s) == part)
                            .count();
                    if (own.stream()
                            .noneMatch(
                                    top -> requireNonNull(leavesBelow.get(top)).cardinality() == leaves)) {
                        addedTops.add(new SlurmSwitch(
                                "top-" + part, false, list.apply(own.stream().mapToInt(Integer::intValue))));
                    }
                });
        return SlurmTopologyTemplate.topology(fabric.name(), switches, addedTops);
    }
}
