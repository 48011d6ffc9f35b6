package dev.heddle.metric;

import dev.heddle.catalog.DataRates;
import dev.heddle.infiniband.capacity.Subnet;
import dev.heddle.infiniband.capacity.SubnetTables;
import dev.heddle.infiniband.qos.Qos;
import dev.heddle.value.Clock;
import java.util.List;

/** What {@code describe} shows of each level: predictions for ports that all lanes saturate with full-size packets. */
public final class ServiceLevelMetrics {
    private static final Metric SHARE = new Metric(
            "share", Metric.Kind.RATIO, "The least share of a port that the level's lane gets, in whole packets.");
    private static final Metric BANDWIDTH =
            new Metric("bandwidth", Metric.Kind.RATE, "The least rate that it gets on any link, in Gbps.");
    private static final Metric WAIT = new Metric(
            "wait.max",
            Metric.Kind.TIME,
            "The worst wait of a packet at the head of the lane, at one port, in ns; no value if it can starve.");
    private static final Metric DELAY = new Metric(
            "delay.max",
            Metric.Kind.TIME,
            "The worst waits and the fixed delays over the longest route, in ns: what a `deadline` bounds.");

    public static final List<Metric> ALL = List.of(SHARE, BANDWIDTH, WAIT, DELAY);

    private ServiceLevelMetrics() {}

    public static void report(Subnet subnet, MetricValues values) {
        SubnetTables subnetTables = SubnetTables.ofFullSize(subnet);
        for (Qos.Level level : subnet.qos().levels()) {
            String prefix = MetricPrefixes.of(level);
            values.put(prefix, SHARE, subnetTables.leastShare(level.lane()));
            values.put(prefix, BANDWIDTH, DataRates.gigabits(subnetTables.leastRate(level.lane())));
            values.put(prefix, WAIT, Clock.PICOSECONDS.inUnits(subnetTables.worstWait(level.lane())));
            values.put(prefix, DELAY, Clock.PICOSECONDS.inUnits(subnetTables.worstDelay(level.lane())));
        }
    }
}
