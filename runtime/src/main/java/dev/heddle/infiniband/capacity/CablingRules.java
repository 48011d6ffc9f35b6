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
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Cabling that works, but is seldom meant. A <em>leaf</em> is a switch with hosts; its <em>uplinks</em> lead to switches. */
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
        leaves().filter(s -> belowSpines.contains(neighbours.get(s))).forEach(s -> {
            int port = ports(s, false).findFirst().orElseThrow();
            cable(port)
                    .report(
                            Rule.HOST_ON_SPINE,
                            "%s hangs on %s, which is cabled like a spine"
                                    .formatted(network.nodeName(network.peer(port)), name(s)),
                            "fat-tree routing wants all hosts on one tier");
        });
        if (leaves().allMatch(s -> ports(s, true).allMatch(port -> hosts[network.neighbour(port)] == 0))) {
            List<Integer> byUplinks = leaves().boxed()
                    .sorted(Comparator.comparingLong(s -> ports(s, true).count()))
                    .filter(s -> ports(s, true).count() > 0)
                    .toList();
            if (!byUplinks.isEmpty()) {
                reportUneven(byUplinks.get(0), byUplinks.get(byUplinks.size() - 1));
            }
        }
    }

    private void reportUneven(int fewest, int most) {
        if (ports(fewest, true).count() < ports(most, true).count()) {
            fabric.report(
                    Rule.UNEVEN_UPLINKS,
                    "leaves have different numbers of uplinks: %s has %d, and %s has %d"
                            .formatted(
                                    name(fewest),
                                    ports(fewest, true).count(),
                                    name(most),
                                    ports(most, true).count()),
                    "check for a missing cable");
        }
    }

    private void checkOversubscription(double bound, ProblemSite site) {
        ToDoubleFunction<Integer> ratio =
                s -> ports(s, false).mapToDouble(hardware::linkRate).sum()
                        / ports(s, true).mapToDouble(hardware::linkRate).sum();
        leaves().filter(s -> ports(s, true).count() > 0)
                .boxed()
                .max(Comparator.comparingDouble(ratio))
                .filter(s -> ratio.applyAsDouble(s) > bound * LaneGuarantees.SLACK)
                .ifPresent(s -> site.report(
                        Rule.OVERSUBSCRIBED,
                        String.format(
                                Locale.ROOT,
                                "the hosts of %s can send %.3g times what its uplinks carry",
                                name(s),
                                ratio.applyAsDouble(s)),
                        "add uplinks"));
    }
}
