package dev.heddle.engine.flit;

import dev.heddle.engine.Carrier;
import dev.heddle.engine.Engine;
import dev.heddle.metric.Window;
import dev.heddle.routing.Routing;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import dev.heddle.traffic.Medium;
import dev.heddle.traffic.Sources;
import java.util.Locale;

/** Everything that the flit engine needs to know of a fabric. Immutable, so runs share it. */
public record FlitFabric(Network network, LinkLatency latency, SwitchDesign design, Routing routing)
        implements Carrier {
    /** The most virtual channels in a fabric, with each port's rounded up to a power of two, or its speed-up if more. */
    public static final int MAX_CHANNELS = 1 << Arbiters.ID_BITS;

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
    public Engine start(Sources sources, Window window) {
        return new FlitEngine(this, sources);
    }

    int channels() {
        return network.ports() << design.channelBits();
    }
}
