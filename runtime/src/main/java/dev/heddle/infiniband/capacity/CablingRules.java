package dev.heddle.infiniband.capacity;

import static java.util.stream.Collectors.toSet;

import dev.heddle.catalog.DataRates;
import dev.heddle.infiniband.link.PortHardware;
import dev.heddle.infiniband.qos.LaneGuarantees;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.WiredTopology;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Cabling of an InfiniBand fabric that works, but is seldom meant. Flit fabrics are not held to these rules, and generated
 * topologies only to that of oversubscription. A <em>leaf</em> is a switch with hosts; its <em>uplinks</em> lead to switches. */
public final class CablingRules {
    private final PortHardware hardware;
    private final Network network;
    private final ProblemSite fabric;
    private final int[] hosts;

    private CablingRules(PortHardware hardware, ProblemSite fabric) {
        this.hardware = hardware;
        this.network = hardware.network();
        this.fabric = fabric;
        hosts = network.hostsPerSwitch();
    }

    public static void check(
            PortHardware hardware, Optional<Double> maxOversubscription, ProblemSite fabric, ProblemSite boundSite) {
        CablingRules rules = new CablingRules(hardware, fabric);
        maxOversubscription.ifPresent(bound -> rules.checkOversubscription(bound, boundSite));
        // A generated topology is regular by construction.
        if (rules.network.linkedPorts().anyMatch(port -> rules.network.cable(port) != Network.NONE)) {
            rules.checkSelfLinks();
            rules.checkSlowLinks();
            rules.checkTiers();
            RailRule.check(rules.network, fabric);
        }
    }

    private IntStream ports(int switchId, boolean uplinks) {
        return network.linkedPorts(switchId)
                .filter(port ->
                        network.neighbour(port) != switchId && (network.neighbour(port) != Network.NONE) == uplinks);
    }

    private IntStream leaves() {
        return IntStream.range(0, network.switches()).filter(s -> hosts[s] > 0);
    }

    private String name(int switchId) {
        return network.switchNames().name(switchId);
    }

    private ProblemSite cable(int port) {
        return WiredTopology.CABLES.in(fabric).at(network.cable(port));
    }

    private void checkSelfLinks() {
        IntStream.range(0, network.switchPorts())
                .filter(port -> network.neighbour(port) == network.switchOf(port) && port < network.peer(port))
                .forEach(port -> cable(port)
                        .report(
                                Rule.SELF_LINK,
                                network.nodeName(port) + " is cabled to itself",
                                "no route uses this link"));
    }

    /** A link's peers are the other uplinks, or the other host links, of its switch. */
    private void checkSlowLinks() {
        for (int s = 0; s < network.switches(); s++) {
            for (boolean uplinks : List.of(true, false)) {
                double[] rates = ports(s, uplinks)
                        .mapToDouble(hardware::linkRate)
                        .sorted()
                        .toArray();
                double usual = rates.length == 0 ? 0 : rates[rates.length / 2];
                ports(s, uplinks)
                        .filter(port -> hardware.linkRate(port) < usual)
                        .forEach(port -> cable(port)
                                .report(
                                        Rule.SLOW_LINK,
                                        "%s runs at %s, beside links of %s"
                                                .formatted(
                                                        network.linkName(port),
                                                        DataRates.format(hardware.linkRate(port)),
                                                        DataRates.format(usual)),
                                        "routes do not avoid a slow link"));
            }
        }
    }

    private void checkTiers() {
        Map<Integer, Set<Integer>> neighbours = IntStream.range(0, network.switches())
                .boxed()
                .collect(Collectors.toMap(
                        s -> s,
                        s -> ports(s, true).map(network::neighbour).boxed().collect(toSet())));
        Set<Set<Integer>> belowSpines = neighbours.entrySet().stream()
                .filter(entry -> hosts[entry.getKey()] == 0)
                .map(Map.Entry::getValue)
                .filter(below -> below.size() > 1 && below.stream().allMatch(s -> hosts[s] > 0))
                .collect(toSet());
        leaves().filter(s -> belowSpines.contains(neighbours.get(s)))
                .flatMap(s -> ports(s, false))
                .forEach(port -> cable(port)
                        .report(
                                Rule.HOST_ON_SPINE,
                                "%s hangs on %s, which is cabled like a spine"
                                        .formatted(network.nodeName(network.peer(port)), network.nodeName(port)),
                                "fat-tree routing wants all hosts on one tier"));
        if (leaves().allMatch(s -> ports(s, true).allMatch(port -> hosts[network.neighbour(port)] == 0))) {
            checkUplinks();
        }
    }

    private void checkUplinks() {
        ToLongFunction<Integer> uplinks = s -> ports(s, true).count();
        List<Integer> leaves = leaves().boxed()
                .filter(s -> uplinks.applyAsLong(s) > 0)
                .sorted(Comparator.comparingLong(uplinks))
                .toList();
        if (!leaves.isEmpty()) {
            int most = leaves.get(leaves.size() - 1);
            fabric.reportEach(
                    Rule.UNEVEN_UPLINKS,
                    leaves.stream()
                            .filter(s -> uplinks.applyAsLong(s) < uplinks.applyAsLong(most))
                            .toList(),
                    s -> "leaves have different numbers of uplinks: %s has %d, and %s has %d"
                            .formatted(name(s), uplinks.applyAsLong(s), name(most), uplinks.applyAsLong(most)),
                    "check for a missing cable");
        }
    }

    private void checkOversubscription(double bound, ProblemSite site) {
        ToDoubleFunction<Integer> ratio =
                s -> ports(s, false).mapToDouble(hardware::linkRate).sum()
                        / ports(s, true).mapToDouble(hardware::linkRate).sum();
        site.reportEach(
                Rule.OVERSUBSCRIBED,
                leaves().filter(s ->
                                ports(s, true).count() > 0 && ratio.applyAsDouble(s) > bound * LaneGuarantees.SLACK)
                        .boxed()
                        .sorted(Comparator.comparingDouble(ratio).reversed())
                        .toList(),
                s -> String.format(
                        Locale.ROOT,
                        "the hosts of %s can send %.3g times what its uplinks carry",
                        name(s),
                        ratio.applyAsDouble(s)),
                "add uplinks");
    }
}
