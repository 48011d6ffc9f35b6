package dev.heddle.engine.flit;

/**
 * The input channels of all switches.
 *
 * <p>A channel's flits belong to whole packets in a row, so it stores only their number and a queue of packets, linked
 * through {@link Packets#next}. That link is unique because a packet's tail is in one buffer at a time. Memory does not
 * depend on the depth of the buffers.
 */
final class InputBuffers {
    static final int NONE = -1;

    private static final int FLITS = 0;
    private static final int OUTPUT = 1;
    private static final int FRONT = 2;
    private static final int UNSENT = 3;
    private static final int LAST = 4;
    private static final int STRIDE = 5;

    private final Packets packets;
    private final int[] table;

    InputBuffers(int channels, Packets packets) {
        this.packets = packets;
        table = new int[channels * STRIDE];
        for (int row = 0; row < table.length; row += STRIDE) {
            table[row + OUTPUT] = NONE;
            table[row + FRONT] = Packets.NONE;
            table[row + LAST] = Packets.NONE;
        }
    }

    int flits(int channel) {
        return table[channel * STRIDE + FLITS];
    }

    /** The packet being served, whose flits may all have left or be yet to come; or {@link Packets#NONE}. */
    int front(int channel) {
        return table[channel * STRIDE + FRONT];
    }

    /** The output channel that the front packet holds, or {@link #NONE}. */
    int output(int channel) {
        return table[channel * STRIDE + OUTPUT];
    }

    void connect(int channel, int output) {
        table[channel * STRIDE + OUTPUT] = output;
    }

    /** Whether a flit of this packet that arrives now is its head. */
    boolean isNew(int channel, int packet) {
        return table[channel * STRIDE + LAST] != packet;
    }

    /** Returns the flits held before. */
    int addFlit(int channel) {
        return table[channel * STRIDE + FLITS]++;
    }

    /** Returns whether the packet has come straight to the front. */
    boolean addPacket(int channel, int packet) {
        int row = channel * STRIDE;
        int last = table[row + LAST];
        table[row + LAST] = packet;
        if (last == Packets.NONE) {
            serve(row, packet);
            return true;
        }
        packets.link(last, packet);
        return false;
    }

    /** Returns whether the flit was a tail. */
    boolean removeFlit(int channel) {
        table[channel * STRIDE + FLITS]--;
        return --table[channel * STRIDE + UNSENT] == 0;
    }

    /** Call it when the tail has left. Returns whether another packet has come to the front. */
    boolean removePacket(int channel) {
        int row = channel * STRIDE;
        int done = table[row + FRONT];
        table[row + OUTPUT] = NONE;
        if (done == table[row + LAST]) {
            table[row + FRONT] = Packets.NONE;
            table[row + LAST] = Packets.NONE;
            return false;
        }
        serve(row, packets.next(done));
        return true;
    }

    private void serve(int row, int packet) {
        table[row + FRONT] = packet;
        table[row + UNSENT] = packets.size(packet);
    }
}
