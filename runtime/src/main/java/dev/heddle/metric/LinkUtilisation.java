package dev.heddle.metric;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.heddle.topology.Network;
import dev.heddle.value.Json;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The share of the window in which each link was sending, in each direction, counted at its full rate. */
public final class LinkUtilisation {
    private static final Metric MEAN = new Metric(
            "utilisation.mean",
            Metric.Kind.RATIO,
            "The share of the window in which a link sends, over both directions of all links, those of hosts too.");
    private static final Metric MOST = new Metric("utilisation.max", Metric.Kind.RATIO, "The same for the busiest.");
    public static final List<Metric> METRICS = List.of(MEAN, MOST);
    private static final double DIGITS = 1e4;

    private final Network network;
    private final double[] shares;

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
                .forEach(port -> json.put(network.linkName(port), Math.rint(shares[port] * DIGITS) / DIGITS));
        return json;
    }
}
