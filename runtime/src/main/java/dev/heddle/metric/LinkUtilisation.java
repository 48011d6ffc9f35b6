package dev.heddle.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.topology.Network;
import dev.heddle.value.Json;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The share of the window in which each link was sending, in each direction, at whatever rate it had then. */
public final class LinkUtilisation {
    private static final Metric MEAN = new Metric(
            "utilisation.mean",
            Metric.Kind.RATIO,
            "The share of the window in which a link sends, over both directions of all links, those of hosts too.");
    private static final Metric MOST = new Metric(
            "utilisation.max",
            Metric.Kind.RATIO,
            "The share of the window in which the busiest link sends, in its busier direction. A degraded link counts at its present rate.");
    public static final List<Metric> METRICS = List.of(MEAN, MOST);
    private static final double DIGITS = 1e4;
    private static final int MOST_NAMED = 5;

    private final Network network;
    private final double[] shares;

    /** One direction of a link, named by the port that sends. */
    public record BusyLink(String name, double utilisation) {}

    /** The arrays hold, by port, the ticks spent sending until the window began and until it ended. */
    public LinkUtilisation(Network network, double[] atStart, double[] atEnd, double length) {
        this.network = network;
        // A packet counts whole when it starts, which can overshoot a full link's window.
        shares = IntStream.range(0, atEnd.length)
                .mapToDouble(port -> Math.min(1, (atEnd[port] - atStart[port]) / length))
                .toArray();
    }

    public void report(MetricValues values) {
        DoubleSummaryStatistics all =
                network.linkedPorts().mapToDouble(port -> shares[port]).summaryStatistics();
        values.put("", MEAN, all.getAverage());
        values.put("", MOST, all.getMax());
    }

    /** By the name of the sending port. */
    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        network.linkedPorts()
                .filter(port -> Double.isFinite(shares[port]))
                .forEach(port -> json.put(network.linkName(port), rounded(port)));
        return json;
    }

    /** The few that sent most, the busiest first. */
    public List<BusyLink> busiest() {
        return network.linkedPorts()
                .filter(port -> shares[port] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(port -> -shares[port]))
                .limit(MOST_NAMED)
                .map(port -> new BusyLink(network.linkName(port), rounded(port)))
                .toList();
    }

    private double rounded(int port) {
        return Math.rint(shares[port] * DIGITS) / DIGITS;
    }
}
