package dev.heddle.engine.flit;

import dev.heddle.engine.Carrier;
import dev.heddle.engine.Engine;
import dev.heddle.engine.Scenario;
import dev.heddle.fault.Schedule;
import dev.heddle.routing.Routing;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.traffic.Medium;
import java.util.Locale;

/** Everything that the flit engine needs to know of a fabric. Immutable, so runs share it. */
public record FlitFabric(Network network, LinkLatency latency, SwitchDesign design, Routing routing)
        implements Carrier {
    /** The most virtual channels in a fabric, with each port's rounded up to a power of two, or its speed-up if more. */
    public static final int MAX_CHANNELS = 1 << Request.ID_BITS;

    private static final int MAX_QUEUE_CYCLES = 1 << 24;

    public static void checkSize(Network network, SwitchDesign design, Site site) {
        long channels = (long) network.ports()
                * Math.max(1 << design.channelBits(), design.speedups().output());
        if (channels > MAX_CHANNELS) {
            throw site.reject(
                    Rule.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT, "this makes %,d virtual channels; the limit is %,d", channels, MAX_CHANNELS),
                    "lower `channels`");
        }
        Network.checkLimit(
                "cycles of latency on a link",
                network.linkedPorts().map(network::statedLatency).max().orElse(0),
                LinkLatency.MAX_CYCLES,
                site);
    }

    @Override
    public Medium medium() {
        return Medium.FLITS;
    }

    @Override
    public Engine start(Scenario scenario, int threads) {
        return FlitEngine.start(this, scenario, threads);
    }

    /** Refuses a schedule that lets more queue for a link than the engine's calendars hold. */
    public void checkSize(Schedule schedule, Site site) {
        Network.checkLimit("cycles of waiting for a degraded link", longestQueue(schedule), MAX_QUEUE_CYCLES, site);
    }

    /** In cycles: all the flits that have credits, and each notice once as news and once after a repair. */
    double longestQueue(Schedule schedule) {
        return Math.ceil(
                (design.channels() * design.buffer() + 2.0 * schedule.steps().size()) / schedule.leastShare());
    }

    /** More cycles than a flit or credit takes through a switch and over a link, if it need not queue for that. */
    int longestWay() {
        return network.linkedPorts()
                        .map(port -> latency.of(network, port))
                        .max()
                        .orElse(0)
                + design.delays().horizon();
    }

    FlitFabric withSidings() {
        return new FlitFabric(network.withHostOnEachSwitch(), latency, design, routing);
    }

    int channels() {
        return network.ports() << design.channelBits();
    }
}
