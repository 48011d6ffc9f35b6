package dev.heddle.engine.flit.state;

import dev.heddle.engine.flit.allocator.AllocationRequest;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Routing;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.LinkLatency;
import dev.heddle.topology.Network;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Everything that the flit engine needs to know of a fabric. Immutable, so runs share it.
 *
 * @param classes by traffic; empty if all packets are treated alike
 */
public record FlitFabric(
        Network network, LinkLatency latency, SwitchDesign design, Routing routing, List<FlowClass> classes) {
    /** The most virtual channels in a fabric, with each port's rounded up to a power of two, or its speed-up if more. */
    public static final int MAX_CHANNELS = 1 << AllocationRequest.ID_BITS;

    private static final int MAX_QUEUE_CYCLES = 1 << 24;

    public static void checkSize(Network network, SwitchDesign design, ProblemSite site) {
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
        Network.checkLimit("cycles of waiting for a narrow link", usualQueue(network, design), MAX_QUEUE_CYCLES, site);
    }

    /** In cycles: all the flits that have credits. */
    private static double usualQueue(Network network, SwitchDesign design) {
        return Math.ceil(design.channels() * design.buffer() / network.leastWidth());
    }

    /** Refuses a schedule that lets more queue for a link than the engine's calendars hold. */
    public void checkSize(FaultSchedule schedule, ProblemSite site) {
        Network.checkLimit("cycles of waiting for a degraded link", longestQueue(schedule), MAX_QUEUE_CYCLES, site);
    }

    /** In cycles: all the flits that have credits, and each notice once as news and once after a repair. */
    private double longestQueue(FaultSchedule schedule) {
        return Math.ceil(
                (design.channels() * design.buffer() + 2.0 * schedule.steps().size())
                        / (schedule.leastShare() * network.leastWidth()));
    }

    /** More cycles than a flit or credit takes through a switch and over a link, if it need not queue for that. */
    private int longestWay() {
        return network.linkedPorts()
                        .map(port -> latency.of(network, port))
                        .max()
                        .orElse(0)
                + design.delays().horizon();
    }

    /** More cycles than any flit or credit is under way. */
    int horizon(Optional<FaultSchedule> faults) {
        return longestWay()
                + faults.map(schedule -> (int) longestQueue(schedule))
                        .orElse(
                                design.outrunsLinks() || network.leastWidth() < 1
                                        ? (int) usualQueue(network, design)
                                        : 0);
    }

    public FlitFabric withRerouteBuffers() {
        return new FlitFabric(network.withEndpointOnEachSwitch(), latency, design, routing, classes);
    }

    /** Jobs and acknowledgements have all channels, and low priority. */
    public FlowClass classOf(int flow) {
        return flow >= 0 && flow < classes.size()
                ? classes.get(flow)
                : new FlowClass(ChannelRange.all(design.channels()), routing, false);
    }

    public boolean hasPriorities() {
        return classes.stream().anyMatch(FlowClass::isUrgent);
    }

    /** 0 for a flow that goes first, and otherwise 1. */
    public int rankOf(int flow) {
        return flow >= 0 && flow < classes.size() && classes.get(flow).isUrgent() ? 0 : 1;
    }

    public int channels() {
        return network.ports() << design.channelBits();
    }
}
