package dev.heddle.engine.flit;

import dev.heddle.topology.Network;
import java.util.function.IntUnaryOperator;

/**
 * For flits or for credits, the way out of each port: what to add to a channel to have it at the other end, and the
 * {@link Calendar#place} of the link's delay and lane. At a border, the delay and so the place may be negative.
 */
final class Ways {
    final int laneBits;
    /** The place of most switch ports, if there is one that most have. */
    final int usualPlace;

    private final int channelBits;
    private final long[] table;

    Ways(FlitFabric fabric, int laneBits, IntUnaryOperator delay, IntUnaryOperator lane) {
        Network network = fabric.network();
        this.laneBits = laneBits;
        channelBits = fabric.design().channelBits();
        table = new long[network.ports()];
        network.linkedPorts().forEach(port -> {
            int offset = (network.peer(port) - port) << channelBits;
            int place = delay.applyAsInt(port) << laneBits | lane.applyAsInt(port);
            table[port] = (long) offset << Integer.SIZE | Integer.toUnsignedLong(place);
        });
        usualPlace = majority(network.switchPorts());
    }

    /** Boyer and Moore's vote. */
    private int majority(int ports) {
        int leader = 0;
        for (int port = 0, lead = 0; port < ports; port++) {
            leader = lead == 0 ? place(table[port]) : leader;
            lead += place(table[port]) == leader ? 1 : -1;
        }
        return leader;
    }

    /** The way of a flit or credit, out of the port of its channel. */
    long of(long item) {
        return table[Flit.channel(item) >> channelBits];
    }

    static long offset(long way) {
        return way >> Integer.SIZE;
    }

    static int place(long way) {
        return (int) way;
    }
}
