package dev.heddle.interop.opensm.policy;

import dev.heddle.infiniband.policy.MulticastCodes;
import dev.heddle.infiniband.policy.Policy;
import dev.heddle.infiniband.policy.PortSet;
import dev.heddle.infiniband.policy.SubnetPolicy;
import dev.heddle.plan.FabricPlan;
import dev.heddle.rule.Plural;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeIdentities;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a fabric's policy as a partitions.conf, a qos-policy.conf or both. */
public final class PolicyExport {
    public static final String PARTITIONS_FILE = "partitions.conf";
    public static final String QOS_POLICY_FILE = "qos-policy.conf";

    private final FabricPlan fabric;
    private final SubnetPolicy subnet;
    private final NodeIdentities identities;

    public PolicyExport(FabricPlan fabric, SubnetPolicy subnet) {
        this.fabric = fabric;
        this.subnet = subnet;
        identities = fabric.identities();
    }

    /** The site is the policy's. */
    public void check(ProblemSite site) {
        Network network = fabric.network();
        List<String> madeUp = subnet.portSets()
                .flatMapToInt(ports -> ports.named().stream())
                .distinct()
                .sorted()
                .filter(endpoint ->
                        identities.statedGuid(network.switches() + endpoint).isEmpty())
                .mapToObj(network.endpointNames()::name)
                .toList();
        if (!madeUp.isEmpty()) {
            site.report(
                    Rule.NOT_EXPORTED,
                    "the files name %s, such as %s, by GUIDs that Heddle made up"
                            .formatted(Plural.of(madeUp.size(), "port"), madeUp.get(0)),
                    "they fit `export ibsim`; for a real subnet, state each `guid`, or import the fabric from `ibnetdiscover`");
        }
    }

    /** By name. A file that would say nothing is not among them. */
    public Map<String, String> files() {
        Map<String, String> files = new LinkedHashMap<>();
        if (!subnet.policy().partitions().isEmpty()) {
            files.put(PARTITIONS_FILE, PolicyTemplates.partitions(fabric.name(), subnet, this));
        }
        if (subnet.policy().defaultLevel().isPresent()) {
            files.put(QOS_POLICY_FILE, PolicyTemplates.qosPolicy(fabric.name(), subnet, this));
        }
        return files;
    }

    /** What stands before a partition's colon. */
    String header(int key) {
        Optional<Policy.Partition> partition = subnet.policy().partition(key);
        return Stream.of(
                        Optional.of(partition.map(Policy.Partition::name).orElse(Policy.DEFAULT_NAME) + "=0x"
                                + Integer.toHexString(key)),
                        partition.filter(Policy.Partition::ipoib).map(any -> "ipoib"),
                        partition
                                .flatMap(Policy.Partition::mtu)
                                .map(mtu -> "mtu=" + (MulticastCodes.FIRST_MTU + MulticastCodes.MTUS.indexOf(mtu))),
                        partition
                                .flatMap(Policy.Partition::rate)
                                .map(rate ->
                                        "rate=" + (MulticastCodes.FIRST_RATE + MulticastCodes.RATES.indexOf(rate))),
                        partition.flatMap(Policy.Partition::level).map(level -> "sl=" + level))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
    }

    /** The last word on a port counts, so the order is the reverse of the model's precedence. */
    List<String> members(int key) {
        SubnetPolicy.Members members = subnet.members(key);
        List<String> all = new ArrayList<>();
        if (members.full().all() || members.limited().all()) {
            all.add(members.full().all() ? "ALL=full" : "ALL=limited");
        }
        guids(members.limited()).forEach(guid -> all.add(guid + "=limited"));
        guids(members.full()).forEach(guid -> all.add(guid + "=full"));
        if (key == Policy.DEFAULT_KEY) {
            all.add("SELF=full");
        }
        return all.isEmpty() ? List.of("NONE") : all;
    }

    List<String> guids(PortSet ports) {
        return Stream.concat(
                        ports.named().stream()
                                .mapToObj(endpoint ->
                                        identities.guid(fabric.network().switches() + endpoint)),
                        ports.otherGuids().stream())
                .map(NodeIdentities::format)
                .toList();
    }

    /** The port-groups of the applications, by name. An end that may be any host needs none. */
    Map<String, PortSet> groups() {
        Map<String, PortSet> groups = new LinkedHashMap<>();
        for (int i = 0; i < subnet.policy().applications().size(); i++) {
            groups.put("from" + i, subnet.ends(i).from());
            groups.put("to" + i, subnet.ends(i).to());
        }
        groups.values().removeIf(PortSet::all);
        return groups;
    }
}
