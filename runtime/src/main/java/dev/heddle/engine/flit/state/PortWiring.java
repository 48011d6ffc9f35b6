package dev.heddle.engine.flit.state;

import dev.heddle.topology.Network;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * For flits or for credits, the way out of each port: what to add to a channel to have it at the other end, and the
 * {@code TimingWheel.place} of the link's delay and lane. At a border, the delay and so the place may be negative.
 */
public final class PortWiring {
    /** The place that most of some ports have, if there is one, and whether all have it. */
    public record Usual(int place, boolean always) {}

    public final int laneBits;
    public final Usual fromSwitches;
    public final Usual fromHosts;

    private final int channelBits;
    private final long[] table;

    PortWiring(FlitFabric fabric, int laneBits, IntUnaryOperator delay, IntUnaryOperator lane) {
        Network network = fabric.network();
        this.laneBits = laneBits;
        channelBits = fabric.design().channelBits();
        table = new long[network.ports()];
        network.linkedPorts().forEach(port -> {
            int offset = (network.peer(port) - port) << channelBits;
            int place = delay.applyAsInt(port) << laneBits | lane.applyAsInt(port);
            table[port] = (long) offset << Integer.SIZE | Integer.toUnsignedLong(place);
        });
        fromSwitches = usual(network.linkedPorts().filter(port -> !network.isEndpoint(port)));
        fromHosts = usual(network.linkedPorts().filter(network::isEndpoint));
    }

    /** Boyer and Moore's vote. */
    private Usual usual(IntStream ports) {
        int[] places = ports.map(port -> place(table[port])).toArray();
        int leader = 0;
        int lead = 0;
        for (int place : places) {
            leader = lead == 0 ? place : leader;
            lead += place == leader ? 1 : -1;
        }
        return new Usual(leader, lead == places.length);
    }

    /** The way of a flit or credit, out of the port of its channel. */
    public long of(long item) {
        return table[Flit.channel(item) >> channelBits];
    }

    public static long offset(long way) {
        return way >> Integer.SIZE;
    }

    public static int place(long way) {
        return (int) way;
    }
}
