package dev.heddle.interop.slurm;

import dev.heddle.interop.common.FabricExport;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.NameList;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes Slurm's topology.conf for its tree plug-in. Connected switches without a common top get one added. */
public final class SlurmTopologyExport implements FabricExport {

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
        Set<String> onSeveralLeaves = new LinkedHashSet<>();
        int[] nodes = IntStream.concat(IntStream.range(0, network.switches()), hostNodes(network))
                .toArray();
        ProblemSite.attemptAll(nodes.length, i -> {
            int node = nodes[i];
            String name = name(node, network, identities);
            boolean isSwitch = node < network.switches();
            int other = owners.computeIfAbsent((isSwitch ? "switch " : "") + name, any -> node);
            if (name.length() > SlurmTopologyReader.MAX_NAME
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
                                                        ? "which is over " + SlurmTopologyReader.MAX_NAME
                                                                + " characters"
                                                        : "like " + network.name(other)),
                                "rename it");
            }
            int leaf = isSwitch ? node : network.switchOfEndpoint(node - network.switches());
            if (leaf == Network.NONE) {
                throw identities
                        .site(node, site)
                        .reject(Rule.CANNOT_EXPORT, network.name(node) + " has no link, so the file would omit it", "");
            }
            if (!isSwitch && leaves.computeIfAbsent(name, any -> leaf) != leaf) {
                onSeveralLeaves.add(name);
            }
            return node;
        });
        if (!onSeveralLeaves.isEmpty()) {
            site.report(
                    Rule.NOT_EXPORTED,
                    "machines with adapters on several leaves are listed under each: "
                            + SlurmHostList.compress(List.copyOf(onSeveralLeaves)),
                    "Slurm may count such a machine more than once");
        }
        warnOfFullNames(network, identities, site);
        warnOfOmittedSwitches(network, identities, site);
    }

    /** A host is listed once, so its first endpoint stands for it. */
    private static IntStream hostNodes(Network network) {
        return IntStream.range(0, network.hosts()).map(host -> nodeOf(host, network));
    }

    private static int nodeOf(int host, Network network) {
        return network.switches() + network.firstEndpoint(host);
    }

    private static void warnOfFullNames(Network network, NodeIdentities identities, ProblemSite site) {
        List<Integer> hosts = hostNodes(network)
                .filter(node -> name(node, network, identities).contains("."))
                .boxed()
                .toList();
        if (!hosts.isEmpty()) {
            identities
                    .site(hosts.get(0), site)
                    .report(
                            Rule.NOT_EXPORTED,
                            "the file has the full host names "
                                    + NameList.of(hosts.stream()
                                            .map(node -> name(node, network, identities))
                                            .distinct()
                                            .toList()),
                            "they must be the `NodeName`s of slurm.conf, which are usually short; if so, cut the domain from each `description`");
        }
    }

    private static void warnOfOmittedSwitches(Network network, NodeIdentities identities, ProblemSite site) {
        Set<Integer> written = new SlurmTree(network).switches();
        List<Integer> omitted = IntStream.range(0, network.switches())
                .filter(s -> !written.contains(s) && network.endpointsOn(s).length == 0)
                .boxed()
                .toList();
        if (!omitted.isEmpty()) {
            identities
                    .site(omitted.get(0), site)
                    .report(
                            Rule.NOT_EXPORTED,
                            "the file leaves out "
                                    + NameList.of(
                                            omitted.stream().map(network::name).toList()),
                            "Slurm has no use for a switch that neither has hosts nor joins any more of them");
        }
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
                .orElseGet(() -> (node < network.switches()
                                ? network.name(node)
                                : network.hostNames().name(network.hostOf(node - network.switches())))
                        .replace("][", "-")
                        .replaceAll("[\\[\\]]", ""));
    }

    @Override
    public String text(FabricPlan fabric) {
        Network network = fabric.network();
        NodeIdentities identities = fabric.identities();
        Function<IntStream, String> list = nodes -> SlurmHostList.compress(
                nodes.mapToObj(node -> name(node, network, identities)).toList());
        SlurmTree tree = new SlurmTree(network);
        List<SlurmSwitch> switches = tree.switches().stream()
                .map(s -> new SlurmSwitch(
                        name(s, network, identities),
                        tree.isLeaf(s),
                        list.apply(
                                tree.isLeaf(s)
                                        ? IntStream.of(network.hostsAt(s)).map(host -> nodeOf(host, network))
                                        : tree.below(s))))
                .toList();
        List<SlurmSwitch> addedTops = tree.partsWithoutTop().entrySet().stream()
                .map(part -> new SlurmSwitch(
                        "top-" + part.getKey(),
                        false,
                        list.apply(part.getValue().stream().mapToInt(Integer::intValue))))
                .toList();
        return SlurmTopologyTemplate.topology(fabric.name(), switches, addedTops);
    }
}
