package dev.heddle.engine.flit;

import dev.heddle.engine.Scenario;
import dev.heddle.topology.Network;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The <em>ways</em> of flits and credits out of each port. A way holds, in one long, what to add to a channel to have it
 * at the other end, and the delay and lane of its {@link Calendar}.
 */
final class Wires {
    /** The lane for what stays in its region and goes to a switch or, as a credit, to a host. */
    static final int WITHIN = 0;
    /** The lane for what goes to another region. It is filed {@link #lookAhead} cycles before it arrives. */
    static final int BORDER = 1;
    /** The lane for flits to hosts. */
    static final int HOST = 2;

    static final int FLIT_LANE_BITS = 2;
    static final int CREDIT_LANE_BITS = 1;

    final long[] flitWays;
    final long[] creditWays;
    final int channelBits;

    /** What a region does in one cycle touches no other region before so many cycles later. At least 1. */
    final int lookAhead;

    /** More cycles than any flit or credit is under way. */
    final int horizon;

    final @Nullable LinkQueues queues;

    private final int firstHostChannel;

    Wires(FlitFabric fabric, Scenario scenario, Partition partition) {
        Network network = fabric.network();
        SwitchDesign design = fabric.design();
        IntUnaryOperator latency = port -> fabric.latency().of(network, port);
        channelBits = design.channelBits();
        firstHostChannel = network.switchPorts() << channelBits;
        flitWays = new long[network.ports()];
        creditWays = new long[network.ports()];
        lookAhead = network.linkedPorts()
                .filter(partition::isBorder)
                .map(port -> latency.applyAsInt(port) + design.leastDelay())
                .min()
                .orElse(Integer.MAX_VALUE);
        network.linkedPorts().forEach(port -> lay(fabric, port, partition.isBorder(port)));
        queues = design.outrunsLinks() || scenario.isWatched() ? new LinkQueues(network.ports()) : null;
        int longestQueue = scenario.faults()
                .map(faults -> (int) fabric.longestQueue(faults.schedule()))
                .orElse(queues == null ? 0 : design.channels() * design.buffer());
        horizon = network.linkedPorts().map(latency).max().orElse(0)
                + design.delays().horizon()
                + longestQueue;
    }

    /** A credit takes as long as its flit did. Hosts need no time to process one. */
    private void lay(FlitFabric fabric, int port, boolean isBorder) {
        Network network = fabric.network();
        int peer = network.peer(port);
        int delay = fabric.latency().of(network, port) - (isBorder ? lookAhead : 0);
        int processing = network.isHost(port) ? 0 : fabric.design().delays().credit();
        int lane = isBorder ? BORDER : WITHIN;
        flitWays[port] = way(peer - port, delay << FLIT_LANE_BITS | (network.isHost(peer) ? HOST : lane));
        creditWays[peer] = way(port - peer, (delay + processing) << CREDIT_LANE_BITS | lane);
    }

    private long way(int portsAhead, int place) {
        return (long) (portsAhead << channelBits) << Integer.SIZE | Integer.toUnsignedLong(place);
    }

    static long offset(long way) {
        return way >> Integer.SIZE;
    }

    /** See {@link Calendar#place}. */
    static int place(long way) {
        return (int) way;
    }

    int port(int channel) {
        return channel >> channelBits;
    }

    /** The channel at the other end: an input's output, or an output's input. */
    int across(int channel) {
        return channel + (int) offset(flitWays[port(channel)]);
    }

    boolean isHost(int channel) {
        return channel >= firstHostChannel;
    }
}
