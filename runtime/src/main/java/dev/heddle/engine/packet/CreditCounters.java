package dev.heddle.engine.packet;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A port's credits for each channel, in blocks, and those on their way back. They are collected when the port next
 * looks, so a credit is an event only for a port that waits for it.
 */
final class CreditCounters {
    private static final int CHANNEL_SHIFT = 24;
    private static final int BLOCKS_MASK = (1 << CHANNEL_SHIFT) - 1;

    private final int channels;
    private final int full;

    /**
     * What each channel has, and then a ring of (time of arrival, channel and blocks), sorted by time. One array, since a
     * hop's cost is mostly that of the cache lines it touches.
     */
    private long[] books;

    private int ringMask = 3;
    private int first;
    private int count;
    private long nextArrival = Long.MAX_VALUE;

    CreditCounters(int channels, int blocks) {
        this.channels = channels;
        full = blocks;
        books = new long[channels + 2 * (ringMask + 1)];
        Arrays.fill(books, 0, channels, blocks);
    }

    int available(int channel) {
        return (int) books[channel];
    }

    int full() {
        return full;
    }

    boolean areAllBack(int channel) {
        return books[channel] == full;
    }

    int inUse() {
        int used = 0;
        for (int channel = 0; channel < channels; channel++) {
            used += full - available(channel);
        }
        return used;
    }

    void spend(int channel, int blocks) {
        books[channel] -= blocks;
    }

    void sendBack(long arrival, int channel, int blocks) {
        if (count > ringMask) {
            grow();
        }
        int index = count++;
        for (; index > 0 && books[slot(index - 1)] > arrival; index--) {
            books[slot(index)] = books[slot(index - 1)];
            books[slot(index) + 1] = books[slot(index - 1) + 1];
        }
        books[slot(index)] = arrival;
        books[slot(index) + 1] = ((long) channel << CHANNEL_SHIFT) | blocks;
        nextArrival = books[slot(0)];
    }

    private void grow() {
        books = Arrays.copyOf(books, channels + 4 * count);
        System.arraycopy(books, channels, books, channels + 2 * count, 2 * first);
        ringMask = 2 * count - 1;
    }

    void collect(long now) {
        while (nextArrival <= now) {
            int credit = (int) books[slot(0) + 1];
            books[credit >> CHANNEL_SHIFT] += credit & BLOCKS_MASK;
            first = (first + 1) & ringMask;
            nextArrival = --count == 0 ? Long.MAX_VALUE : books[slot(0)];
        }
    }

    /** {@link Long#MAX_VALUE} if none is on its way. */
    long nextArrival() {
        return nextArrival;
    }

    int returning(int channel) {
        return IntStream.range(0, count)
                .map(i -> (int) books[slot(i) + 1])
                .filter(credit -> credit >> CHANNEL_SHIFT == channel)
                .map(credit -> credit & BLOCKS_MASK)
                .sum();
    }

    private int slot(int index) {
        return channels + 2 * ((first + index) & ringMask);
    }
}
