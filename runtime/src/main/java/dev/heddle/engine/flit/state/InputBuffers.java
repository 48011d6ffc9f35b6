package dev.heddle.engine.flit.state;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The input channels of all switches.
 *
 * <p>A channel's flits belong to whole packets in a row, so it stores only their number and a queue of packets, linked
 * through {@link PacketTable#next}. That link is unique because a packet's tail is in one buffer at a time. Memory does not
 * depend on the depth of the buffers.
 */
public final class InputBuffers {
    public static final int NONE = -1;

    private static final int FLITS = 0;
    private static final int OUTPUT = 1;
    private static final int FRONT = 2;
    /** The front packet's flits that have not left, with {@link Flit#HEAD} while none has. */
    private static final int UNSENT = 3;

    private static final int LAST = 4;
    private static final int STRIDE = 5;

    private final int[] table;
    private final int channelBits;
    /** By port, how many of its channels hold an output. */
    private final byte[] connections;

    InputBuffers(FlitFabric fabric) {
        channelBits = fabric.design().channelBits();
        connections = new byte[fabric.network().switchPorts()];
        table = new int[(connections.length << channelBits) * STRIDE];
        for (int row = 0; row < table.length; row += STRIDE) {
            table[row + OUTPUT] = NONE;
            table[row + FRONT] = PacketTable.NONE;
            table[row + LAST] = PacketTable.NONE;
        }
    }

    public int flits(int channel) {
        return table[channel * STRIDE + FLITS];
    }

    /** The packet being served, whose flits may all have left or be yet to come; or {@link PacketTable#NONE}. */
    public int front(int channel) {
        return table[channel * STRIDE + FRONT];
    }

    /** The packet whose head came last, unless all of it has left; or {@link PacketTable#NONE}. */
    public int last(int channel) {
        return table[channel * STRIDE + LAST];
    }

    /** The output channel that the front packet holds, or {@link #NONE}. */
    public int output(int channel) {
        return table[channel * STRIDE + OUTPUT];
    }

    public void connect(int channel, int output) {
        table[channel * STRIDE + OUTPUT] = output;
        connections[channel >> channelBits]++;
    }

    /** Returns the output channel that it held. */
    public int disconnect(int channel) {
        int output = output(channel);
        table[channel * STRIDE + OUTPUT] = NONE;
        connections[channel >> channelBits]--;
        return output;
    }

    public int connections(int port) {
        return connections[port];
    }

    public void addFlit(int channel) {
        table[channel * STRIDE + FLITS]++;
    }

    /** Returns whether the packet has come straight to the front. */
    public boolean addPacket(int channel, int packet, PacketTable packets) {
        int row = channel * STRIDE;
        int last = table[row + LAST];
        table[row + LAST] = packet;
        if (last == PacketTable.NONE) {
            serve(row, packet, packets);
            return true;
        }
        packets.link(last, packet);
        return false;
    }

    /** Returns the flit, at the output channel that its packet holds. */
    public long removeFlit(int channel) {
        int row = channel * STRIDE;
        int unsent = table[row + UNSENT];
        int following = (unsent & ~Flit.HEAD) - 1;
        table[row + FLITS]--;
        table[row + UNSENT] = following;
        return Flit.of(table[row + FRONT], table[row + OUTPUT] | (unsent & Flit.HEAD) | Flit.tailMark(following));
    }

    /** Call it when the tail has left and the channel is disconnected. Returns whether another packet has come to the front. */
    public boolean removePacket(int channel, PacketTable packets) {
        int row = channel * STRIDE;
        int done = table[row + FRONT];
        if (done == table[row + LAST]) {
            table[row + FRONT] = PacketTable.NONE;
            table[row + LAST] = PacketTable.NONE;
            return false;
        }
        serve(row, packets.next(done), packets);
        return true;
    }

    /** 1 or 0, to count with: whether all of the front packet but its tail has left. */
    public int tailIsNext(int channel) {
        return ((table[channel * STRIDE + UNSENT] & ~Flit.HEAD) - 2) >>> 31;
    }

    /** Whether a flit of the front packet has left. */
    public boolean hasSentHead(int channel) {
        return Flit.head(table[channel * STRIDE + UNSENT]) == 0;
    }

    /** The packets from front to back, each with its flits that are here. */
    public Map<Integer, Integer> contents(int channel, PacketTable packets) {
        int row = channel * STRIDE;
        Map<Integer, Integer> contents = new LinkedHashMap<>();
        int rest = table[row + FLITS];
        for (int packet = table[row + FRONT]; packet != PacketTable.NONE; ) {
            int flits = Math.min(rest, contents.isEmpty() ? table[row + UNSENT] & ~Flit.HEAD : packets.size(packet));
            contents.put(packet, flits);
            rest -= flits;
            packet = packet == table[row + LAST] ? PacketTable.NONE : packets.next(packet);
        }
        return contents;
    }

    /** Takes the given packets out, and returns how many flits that frees. A front packet that goes holds no output. */
    public int remove(int channel, BitSet unwanted, PacketTable packets) {
        int row = channel * STRIDE;
        int front = table[row + FRONT];
        int unsent = table[row + UNSENT];
        int before = table[row + FLITS];
        Map<Integer, Integer> contents = contents(channel, packets);
        table[row + FLITS] = 0;
        table[row + FRONT] = PacketTable.NONE;
        table[row + LAST] = PacketTable.NONE;
        contents.forEach((packet, flits) -> {
            if (!unwanted.get(packet)) {
                addPacket(channel, packet, packets);
                table[row + FLITS] += flits;
            }
        });
        if (table[row + FRONT] == front) {
            table[row + UNSENT] = unsent;
        }
        return before - table[row + FLITS];
    }

    private void serve(int row, int packet, PacketTable packets) {
        table[row + FRONT] = packet;
        table[row + UNSENT] = packets.size(packet) | Flit.HEAD;
    }
}
