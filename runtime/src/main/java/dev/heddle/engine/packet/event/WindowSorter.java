package dev.heddle.engine.packet.event;

import dev.heddle.engine.LongBatch;
import java.util.Arrays;

/**
 * Sorts the entries of one window. A counting sort by time leaves few out of order, and an insertion sort does the rest. That
 * costs O(n) if the times are spread out, and O(n log n) if many are the same.
 */
public final class WindowSorter {
    private static final int FEW = 16;

    private final int length;
    private long[] sorted = new long[FEW];
    private int[] starts = new int[FEW];

    public WindowSorter(WindowGrid grid) {
        length = grid.length();
    }

    /** Returns an array that begins with the sorted entries, and is valid until the next call. */
    public long[] sort(LongBatch entries) {
        int count = entries.size();
        if (sorted.length < count) {
            sorted = new long[2 * count];
        }
        if (count <= FEW) {
            for (int i = 0; i < count; i++) {
                sorted[i] = entries.get(i);
            }
        } else {
            distribute(entries, count);
        }
        insertionSort(sorted, count);
        return sorted;
    }

    /** Into one or two buckets for each entry. */
    private void distribute(LongBatch entries, int count) {
        int offsetBits = Integer.SIZE - Integer.numberOfLeadingZeros(length / (2 * count));
        int shift = WindowGrid.EVENT_BITS + offsetBits;
        int buckets = ((length - 1) >> offsetBits) + 1;
        if (starts.length < buckets) {
            starts = new int[2 * buckets];
        }
        int[] next = starts;
        Arrays.fill(next, 0, buckets, 0);
        for (int i = 0; i < count; i++) {
            next[(int) (entries.get(i) >>> shift)]++;
        }
        int fullest = accumulate(next, buckets);
        for (int i = 0; i < count; i++) {
            long entry = entries.get(i);
            sorted[next[(int) (entry >>> shift)]++] = entry;
        }
        for (int bucket = 0, from = 0; fullest > FEW && bucket < buckets; from = next[bucket++]) {
            if (next[bucket] - from > FEW) {
                Arrays.sort(sorted, from, next[bucket]);
            }
        }
    }

    /** Turns counts into the places at which their buckets start. Returns a number that no count exceeds. */
    private static int accumulate(int[] counts, int buckets) {
        int anyBit = 0;
        for (int bucket = 0, sum = 0; bucket < buckets; bucket++) {
            int count = counts[bucket];
            counts[bucket] = sum;
            sum += count;
            anyBit |= count;
        }
        return anyBit;
    }

    private static void insertionSort(long[] entries, int count) {
        for (int i = 1; i < count; i++) {
            long entry = entries[i];
            if (entry < entries[i - 1]) {
                int hole = i;
                for (; hole > 0 && entry < entries[hole - 1]; hole--) {
                    entries[hole] = entries[hole - 1];
                }
                entries[hole] = entry;
            }
        }
    }
}
