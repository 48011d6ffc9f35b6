package dev.heddle.engine.flit;

import dev.heddle.engine.IntList;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A timing wheel of int lists. Only slots that hold something own a list, so memory follows what is under way and not
 * the horizon. Every time that has entries must be taken, in rising order.
 */
final class Calendar {
    private final @Nullable IntList[] slots;
    private final Deque<IntList> spare = new ArrayDeque<>();
    private IntList taken = new IntList();
    private int open;

    /** Entries may be due up to {@code horizon} ticks after the time last taken. */
    Calendar(int horizon) {
        slots = new IntList[Integer.highestOneBit(horizon + 1) << 1];
    }

    /** The entries due at a time, to add to. */
    IntList at(long time) {
        int slot = (int) time & (slots.length - 1);
        IntList entries = slots[slot];
        return entries != null ? entries : open(slot);
    }

    private IntList open(int slot) {
        IntList entries = spare.isEmpty() ? new IntList() : spare.pop();
        slots[slot] = entries;
        open++;
        return entries;
    }

    /** Removes the entries due at a time. The list is valid until the next call. */
    IntList take(long time) {
        int slot = (int) time & (slots.length - 1);
        IntList due = slots[slot];
        taken.truncate(0);
        if (due != null) {
            slots[slot] = null;
            open--;
            spare.push(taken);
            taken = due;
        }
        return taken;
    }

    boolean isEmpty() {
        return open == 0;
    }

    /** The first time from one to another that has entries, or else the latter. */
    long firstDue(long from, long limit) {
        long time = isEmpty() ? Math.max(from, limit) : from;
        while (time < limit && slots[(int) time & (slots.length - 1)] == null) {
            time++;
        }
        return time;
    }

    Stream<IntList> pending() {
        return Arrays.stream(slots).filter(Objects::nonNull);
    }
}
