package dev.heddle.engine.flit.state;

import dev.heddle.engine.LongBatch;
import java.util.Arrays;
import java.util.BitSet;

/**
 * What switches and hosts know of the channels that they send on: which are held by a packet, and their credits.
 * Invariant: a channel's credits, the flits in its buffer, and the flits and credits on its link sum to the depth.
 */
public final class OutputChannels {
    private static final int CREDIT_BITS = 20;
    private static final long ONE_FLIT_SENT = 1L << CREDIT_BITS;

    private final int channelBits;
    private final int channels;
    private final int depth;
    private final boolean waitForTailCredit;
    /** By channel, its credits below the count of the flits that it has sent. */
    private final long[] counts;

    private final long[] held;
    private final BitSet down = new BitSet();

    OutputChannels(FlitFabric fabric) {
        channelBits = fabric.design().channelBits();
        channels = fabric.design().channels();
        depth = fabric.design().buffer();
        waitForTailCredit = fabric.design().waitForTailCredit();
        counts = new long[fabric.channels()];
        held = new long[fabric.network().ports()];
        Arrays.fill(counts, depth);
    }

    public int credits(int channel) {
        return (int) counts[channel] & ((1 << CREDIT_BITS) - 1);
    }

    public void spendCredit(int channel) {
        counts[channel] += ONE_FLIT_SENT - 1;
    }

    public void returnCredits(LongBatch arrived) {
        for (int i = 0, end = arrived.size(); i < end; i++) {
            counts[Flit.channel(arrived.get(i))]++;
        }
    }

    public void returnCredits(int channel, int count) {
        counts[channel] += count;
    }

    long flitsSent(int port) {
        long sent = 0;
        for (int v = 0; v < channels; v++) {
            sent += counts[port << channelBits | v] >>> CREDIT_BITS;
        }
        return sent;
    }

    /** A port that is down has no channel to give. No packet may hold one of them. */
    public void setDown(int port, boolean isDown) {
        down.set(port, isDown);
        held[port] = isDown ? -1 : 0;
    }

    public boolean isDown(int port) {
        return down.get(port);
    }

    /** Of a port's channels, those that are held or not empty. */
    double shareInUse(int port) {
        long all = -1L >>> (Long.SIZE - channels);
        return 1 - (double) Long.bitCount(withCredits(port, all & ~held[port], depth)) / channels;
    }

    /** One bit for each channel of the port that a head could take now on the given {@link CandidateBits}. */
    public long available(int port, int terms) {
        long free = CandidateBits.channels(terms) & ~held[port];
        return waitForTailCredit || CandidateBits.needsEmpty(terms)
                ? CandidateBits.lessReserve(withCredits(port, free, depth), terms)
                : free;
    }

    /** Those of the given channels of a port that have at least so many credits. */
    public long withCredits(int port, long among, int least) {
        long found = among;
        for (long rest = among; rest != 0; rest &= rest - 1) {
            if (credits(port << channelBits | Long.numberOfTrailingZeros(rest)) < least) {
                found &= ~Long.lowestOneBit(rest);
            }
        }
        return found;
    }

    public int heldChannels(int port) {
        return Long.bitCount(held[port]);
    }

    public boolean isHeld(int channel) {
        return (held[channel >> channelBits] & bit(channel)) != 0;
    }

    public void hold(int channel) {
        held[channel >> channelBits] |= bit(channel);
    }

    public void release(int channel) {
        held[channel >> channelBits] &= ~bit(channel);
    }

    private long bit(int channel) {
        return 1L << (channel & ((1 << channelBits) - 1));
    }

    /** The credits spent on some channels of a port, and not yet returned. */
    public int backlog(int port, int firstChannel, int lastChannel) {
        int backlog = 0;
        for (int v = firstChannel; v <= lastChannel; v++) {
            backlog += depth - credits(port << channelBits | v);
        }
        return backlog;
    }
}
