package dev.heddle.engine.flit;

import java.util.Arrays;
import java.util.BitSet;

/**
 * What switches and hosts know of the channels that they send on: which are held by a packet, and their credits.
 * Invariant: a channel's credits, the flits in its buffer, and the flits and credits on its link sum to the depth.
 */
final class OutputChannels {
    private final int channelBits;
    private final int channels;
    private final int depth;
    private final boolean waitForTailCredit;
    private final int[] credits;
    private final long[] held;
    private final BitSet down = new BitSet();

    OutputChannels(FlitFabric fabric) {
        channelBits = fabric.design().channelBits();
        channels = fabric.design().channels();
        depth = fabric.design().buffer();
        waitForTailCredit = fabric.design().waitForTailCredit();
        credits = new int[fabric.channels()];
        held = new long[fabric.network().ports()];
        Arrays.fill(credits, depth);
    }

    int credits(int channel) {
        return credits[channel];
    }

    void spendCredit(int channel) {
        credits[channel]--;
    }

    void returnCredit(int channel) {
        credits[channel]++;
    }

    void returnCredits(int channel, int count) {
        credits[channel] += count;
    }

    /** A port that is down has no channel to give. No packet may hold one of them. */
    void setDown(int port, boolean isDown) {
        down.set(port, isDown);
        held[port] = isDown ? -1 : 0;
    }

    boolean isDown(int port) {
        return down.get(port);
    }

    /** Of a port's channels, those that are held or not empty. */
    double shareInUse(int port) {
        long all = -1L >>> (Long.SIZE - channels);
        return 1 - (double) Long.bitCount(withCredits(port, all & ~held[port], depth)) / channels;
    }

    /** One bit for each channel of the port that a head could take now on the given {@link Terms}. */
    long available(int port, int terms) {
        long free = Terms.channels(terms) & ~held[port];
        return waitForTailCredit || Terms.needsEmpty(terms) ? withCredits(port, free, depth) : free;
    }

    /** Those of the given channels of a port that have at least so many credits. */
    long withCredits(int port, long among, int least) {
        long found = among;
        for (long rest = among; rest != 0; rest &= rest - 1) {
            if (credits[port << channelBits | Long.numberOfTrailingZeros(rest)] < least) {
                found &= ~Long.lowestOneBit(rest);
            }
        }
        return found;
    }

    boolean isHeld(int channel) {
        return (held[channel >> channelBits] & bit(channel)) != 0;
    }

    void hold(int channel) {
        held[channel >> channelBits] |= bit(channel);
    }

    void release(int channel) {
        held[channel >> channelBits] &= ~bit(channel);
    }

    private long bit(int channel) {
        return 1L << (channel & ((1 << channelBits) - 1));
    }

    /** The credits spent on a port and not yet returned. */
    int backlog(int port) {
        int backlog = 0;
        for (int v = 0; v < channels; v++) {
            backlog += depth - credits[port << channelBits | v];
        }
        return backlog;
    }
}
