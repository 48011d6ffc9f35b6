package dev.heddle.dsl.exchange;

import static java.util.Objects.requireNonNull;

import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Components;
import dev.heddle.topology.Identities;
import dev.heddle.topology.Network;
import dev.heddle.topology.Tiers;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes Slurm's topology.conf for its tree plug-in. Switches with hosts are leaves, and each other switch lists those
 * one tier below. Where that leaves connected switches without a common top, as in a torus, one is added.
 */
public final class SlurmExport implements Export {
    private static final int MAX_NAME = 64;
    private static final Pattern NUMBERED = Pattern.compile("(.*?)(\\d{1,9})");

    @Override
    public String fileName() {
        return "topology.conf";
    }

    @Override
    public boolean takes(FabricPlan fabric) {
        return true;
    }

    @Override
    public void check(FabricPlan fabric, Site site) {
        Network network = fabric.network();
        Identities identities = fabric.identities();
        if (network.hostLinks() == 0) {
            throw site.reject(Rule.CANNOT_EXPORT, "this fabric has no host for Slurm to place", "");
        }
        Map<String, Integer> owners = new HashMap<>();
        Map<String, Integer> leaves = new HashMap<>();
        Site.attemptAll(network.nodes(), node -> {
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
    private static Optional<String> machine(int node, Network network, Identities identities) {
        return identities
                .stated(node)
                .find(Identities.DESCRIPTION)
                .filter(text -> node >= network.switches() && !Identities.isFactoryDefault(text))
                .map(text -> text.strip().split(" ", 2)[0])
                .filter(word -> word.matches("\\w[\\w.-]*"));
    }

    private static String name(int node, Network network, Identities identities) {
        return machine(node, network, identities)
                .orElseGet(() -> network.name(node).replaceAll("[\\[\\]]", ""));
    }

    @Override
    public String text(FabricPlan fabric) {
        Network network = fabric.network();
        Identities identities = fabric.identities();
        Function<IntStream, String> list = nodes ->
                hostList(nodes.mapToObj(node -> name(node, network, identities)).toList());
        StringBuilder text = new StringBuilder(
                "# The fabric " + fabric.name() + ", written by Heddle, for TopologyPlugin=topology/tree.\n");
        int[] tiers = Tiers.of(network);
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
                    text.append("SwitchName=")
                            .append(list.apply(IntStream.of(s)))
                            .append(
                                    tiers[s] == 0
                                            ? " Nodes="
                                                    + list.apply(IntStream.of(network.hostsOn(s))
                                                            .map(host -> host + network.switches()))
                                            : " Switches=" + list.apply(IntStream.of(below)))
                            .append('\n');
                });
        Components components = new Components(network);
        tops.stream()
                .collect(Collectors.groupingBy(components::ofSwitch, TreeMap::new, Collectors.toList()))
                .forEach((part, own) -> {
                    long leaves = IntStream.range(0, tiers.length)
                            .filter(s -> tiers[s] == 0 && components.ofSwitch(s) == part)
                            .count();
                    if (own.stream()
                            .noneMatch(
                                    top -> requireNonNull(leavesBelow.get(top)).cardinality() == leaves)) {
                        text.append(
                                        "# No real switch: it lets a job span these, which are connected otherwise than by a tree.\nSwitchName=top-")
                                .append(part)
                                .append(" Switches=")
                                .append(list.apply(own.stream().mapToInt(Integer::intValue)))
                                .append('\n');
                    }
                });
        return text.toString();
    }

    /** Runs of consecutive numbers become ranges, as in {@code n[008-016]}. */
    private static String hostList(List<String> names) {
        List<String> distinct = names.stream().distinct().toList();
        StringJoiner list = new StringJoiner(",");
        for (int first = 0; first < distinct.size(); ) {
            Matcher start = NUMBERED.matcher(distinct.get(first));
            int count = 1;
            while (start.matches()
                    && first + count < distinct.size()
                    && distinct.get(first + count).equals(start.group(1) + plus(start.group(2), count))) {
                count++;
            }
            list.add(
                    count == 1
                            ? distinct.get(first)
                            : start.group(1) + "[" + start.group(2) + "-" + plus(start.group(2), count - 1) + "]");
            first += count;
        }
        return list.toString();
    }

    /** With as many digits, or more. */
    private static String plus(String digits, int more) {
        return String.format(Locale.ROOT, "%0" + digits.length() + "d", Integer.parseInt(digits) + more);
    }
}
