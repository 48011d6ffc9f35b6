package dev.heddle.engine;

import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/**
 * A list of longs that a stage works through. It allocates nothing once it has reached its working size.
 *
 * <p>To fill one without a branch or a call in the loop, a stage {@link #reserve}s room, {@link #set}s each item at a
 * count that it raises by 1 or 0, and ends with {@link #resize}.
 */
public final class LongBatch {
    private long[] items = new long[16];
    private int size;

    public int size() {
        return size;
    }

    public long get(int index) {
        return items[index];
    }

    public void set(int index, long item) {
        items[index] = item;
    }

    /** Makes room for so many items in all. */
    public void reserve(int room) {
        if (room > items.length) {
            items = Arrays.copyOf(items, Math.max(room, 2 * items.length));
        }
    }

    public void resize(int count) {
        size = count;
    }

    public void clear() {
        size = 0;
    }

    public void add(long item) {
        int end = size;
        if (end == items.length) {
            reserve(end + 1);
        }
        items[end] = item;
        size = end + 1;
    }

    /** There must be room for both. */
    public void addPair(long first, long second) {
        int end = size;
        items[end + 1] = second;
        items[end] = first;
        size = end + 2;
    }

    /** Adds an item if there is room for it, and returns whether there was. */
    public boolean offer(long item) {
        int end = size;
        if (end >= items.length) {
            return false;
        }
        items[end] = item;
        size = end + 1;
        return true;
    }

    public void addAll(LongBatch other) {
        if (other.size > 0) {
            reserve(size + other.size);
            System.arraycopy(other.items, 0, items, size, other.size);
            size += other.size;
        }
    }

    public void removeIf(LongPredicate unwanted) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            items[kept] = items[i];
            kept += unwanted.test(items[i]) ? 0 : 1;
        }
        size = kept;
    }

    public LongStream stream() {
        return Arrays.stream(items, 0, size);
    }
}
