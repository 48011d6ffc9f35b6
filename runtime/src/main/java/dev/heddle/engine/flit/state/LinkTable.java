package dev.heddle.engine.flit.state;

import dev.heddle.engine.RunState;
import dev.heddle.fault.FaultInjector;
import dev.heddle.topology.Network;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where the links of all ports lead, and how long flits and credits take on them. */
public final class LinkTable {
    /** The lane of a calendar for what stays in its region and goes to a switch or, as a credit, to a host. */
    public static final int WITHIN = 0;
    /** The lane for what goes to another region. It is filed {@link #lookAhead} cycles before it arrives. */
    public static final int BORDER = 1;
    /** The lane for flits to hosts. */
    public static final int HOST = 2;

    private static final int FLIT_LANE_BITS = 2;
    private static final int CREDIT_LANE_BITS = 1;

    public final PortWiring flits;
    public final PortWiring credits;

    /** What a region does in one cycle touches no other region before so many cycles later. At least 1. */
    public final int lookAhead;

    /** More cycles than any flit or credit is under way. */
    public final int horizon;

    /** Only where flits can come faster than a link takes them, or faults can make them. */
    public final @Nullable LinkQueues queues;
    /** If not, a link's flits go through its queue only while a fault or a notice delays them, and credits never do. */
    public final boolean queuesAlways;

    private final int channelBits;
    private final int firstHostChannel;

    LinkTable(FlitFabric fabric, RunState runState, RegionPartition partition) {
        Network network = fabric.network();
        SwitchDesign design = fabric.design();
        IntUnaryOperator latency = port -> fabric.latency().of(network, port);
        channelBits = design.channelBits();
        firstHostChannel = network.switchPorts() << channelBits;
        lookAhead = network.linkedPorts()
                .filter(partition::isBorder)
                .map(port -> latency.applyAsInt(port) + design.leastDelay())
                .min()
                .orElse(Integer.MAX_VALUE);
        IntUnaryOperator delay = port -> latency.applyAsInt(port) - (partition.isBorder(port) ? lookAhead : 0);
        IntUnaryOperator lane = port -> partition.isBorder(port) ? BORDER : WITHIN;
        IntPredicate leadsToHost = port -> network.isEndpoint(network.peer(port));
        flits = new PortWiring(
                fabric, FLIT_LANE_BITS, delay, port -> leadsToHost.test(port) ? HOST : lane.applyAsInt(port));
        // A credit takes as long as its flit did. Hosts need no time to process one.
        IntUnaryOperator creditDelay = port -> delay.applyAsInt(network.peer(port))
                + (leadsToHost.test(port) ? 0 : design.delays().credit());
        credits = new PortWiring(fabric, CREDIT_LANE_BITS, creditDelay, lane);
        queues = design.outrunsLinks() || runState.faults().isPresent() || network.leastWidth() < 1
                ? new LinkQueues(network)
                : null;
        queuesAlways = design.outrunsLinks() || (queues != null && design.lagsBehindNotices());
        horizon = fabric.horizon(runState.faults().map(FaultInjector::schedule));
    }

    public int port(int channel) {
        return channel >> channelBits;
    }

    /** The channel at the other end: an input's output, or an output's input. */
    public int across(int channel) {
        return channel + (int) PortWiring.offset(flits.of(channel));
    }

    public boolean isEndpoint(int channel) {
        return channel >= firstHostChannel;
    }
}
