package dev.heddle.plan.bandwidth;

import dev.heddle.metric.Metric;
import dev.heddle.metric.MetricValues;
import dev.heddle.topology.ConnectedComponents;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchTiers;
import dev.heddle.topology.Topology;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The static figures of a fabric that depend on the rates of its links. */
public final class BandwidthMetrics {
    private static final Metric BISECTION = new Metric(
            "bisection",
            Metric.Kind.RATE,
            "What one half of the endpoints can send to the other, across the narrowest cut that a search finds; in flits per cycle on a flit fabric. It is an upper bound, since a narrower cut may exist.");
    private static final Metric OVERSUBSCRIPTION = new Metric(
            "oversubscription",
            Metric.Kind.RATIO,
            "The most that the hosts of a switch, or of a pod of a tree, can send, divided by what the links out of it carry; no value if there are no such links.");

    public static final List<Metric> ALL = List.of(BISECTION, OVERSUBSCRIPTION);

    private BandwidthMetrics() {}

    public static void report(Topology topology, LinkRates rates, MetricValues values) {
        values.put("", BISECTION, rates.shown(Bisection.of(topology, rates)));
        values.put("", OVERSUBSCRIPTION, oversubscription(rates));
    }

    /** A pod of tier t is a connected part of the tiers up to t. For tier 0, each switch stands alone. */
    private static double oversubscription(LinkRates rates) {
        Network network = rates.network();
        int[] tiers = SwitchTiers.of(network);
        return IntStream.range(0, Math.max(1, IntStream.of(tiers).max().orElse(0)))
                .mapToObj(tier -> new ConnectedComponents(network.without(IntStream.range(0, network.switchPorts())
                        .filter(port -> network.joinsSwitches(port)
                                && (tier == 0
                                        || Math.max(tiers[network.switchOf(port)], tiers[network.neighbour(port)])
                                                > tier)))))
                .flatMapToDouble(pods -> ratios(rates, pods))
                .max()
                .orElse(Double.NaN);
    }

    /** A pod that holds all the hosts sends nothing out. */
    private static DoubleStream ratios(LinkRates rates, ConnectedComponents pods) {
        Network network = rates.network();
        double[] fromHosts = new double[network.switches()];
        double[] outwards = new double[network.switches()];
        network.linkedPorts().filter(port -> !network.isEndpoint(port)).forEach(port -> {
            int pod = pods.ofSwitch(network.switchOf(port));
            if (!network.joinsSwitches(port)) {
                fromHosts[pod] += rates.link(port);
            } else if (pods.ofSwitch(network.neighbour(port)) != pod) {
                outwards[pod] += rates.link(port);
            }
        });
        int[] senders = IntStream.range(0, fromHosts.length)
                .filter(pod -> fromHosts[pod] > 0)
                .toArray();
        return IntStream.of(senders)
                .filter(pod -> senders.length > 1 && outwards[pod] > 0)
                .mapToDouble(pod -> fromHosts[pod] / outwards[pod]);
    }
}
