package dev.heddle.capacity;

import dev.heddle.engine.packet.LaneMetrics;
import dev.heddle.metric.Clock;
import dev.heddle.metric.Metric;
import dev.heddle.metric.Rates;
import dev.heddle.metric.Readings;
import dev.heddle.qos.Qos;
import java.util.List;

/** What {@code describe} shows of each level: predictions for ports that all lanes saturate with full-size packets. */
public final class LevelFigures {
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
            "Those waits and the fixed delays over the longest route, in ns: what a `deadline` bounds.");

    public static final List<Metric> ALL = List.of(SHARE, BANDWIDTH, WAIT, DELAY);

    private LevelFigures() {}

    public static void report(Subnet subnet, Readings readings) {
        Provision provision = Provision.ofFullSize(subnet);
        for (Qos.Level level : subnet.qos().levels()) {
            String prefix = LaneMetrics.prefix(level);
            readings.put(prefix, SHARE, provision.leastShare(level.lane()));
            readings.put(prefix, BANDWIDTH, Rates.gigabits(provision.leastRate(level.lane())));
            readings.put(prefix, WAIT, Clock.PICOSECONDS.inUnits(provision.worstWait(level.lane())));
            readings.put(prefix, DELAY, Clock.PICOSECONDS.inUnits(provision.worstDelay(level.lane())));
        }
    }
}
