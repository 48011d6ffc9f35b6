package dev.heddle.engine.packet.event;

import dev.heddle.engine.LongBatch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Future events, in an unsorted batch for each window of a {@link WindowGrid}. Adding one costs O(1), unless it is so far ahead
 * that it must wait in a heap. Batches are used again at once, so they stay in the cache.
 */
public final class EventCalendar {
    private static final int SLOTS = 1 << 10;

    private final WindowGrid grid;
    private final int length;
    private final @Nullable LongBatch[] slots = new LongBatch[SLOTS];
    private final long[] occupied = new long[SLOTS / Long.SIZE];
    private final Deque<LongBatch> spare = new ArrayDeque<>();
    private final EventHeap farAhead = new EventHeap((event, other) -> event < other);
    private LongBatch taken = new LongBatch();
    private int slotsInUse;

    /** The start and the slot of the window last taken. */
    private long base;

    private int baseSlot;

    public EventCalendar(WindowGrid grid) {
        this.grid = grid;
        length = grid.length();
    }

    /** The time is not before the window last taken. */
    public void add(long time, long event) {
        long ahead = time - base;
        if (ahead >= SLOTS * (long) length) {
            farAhead.add(time, event);
            return;
        }
        int windows = grid.windowsIn(ahead);
        int slot = (baseSlot + windows) & (SLOTS - 1);
        LongBatch batch = slots[slot];
        (batch != null ? batch : open(slot)).add(WindowGrid.entry(ahead - (long) windows * length, event));
    }

    /** From pairs of a time and an event. */
    public void addAll(LongBatch pairs) {
        for (int i = addWhileThereIsRoom(pairs, 0); i < pairs.size(); i = addWhileThereIsRoom(pairs, i + 2)) {
            add(pairs.get(i), pairs.get(i + 1));
        }
    }

    /** A loop without calls, which keeps its values in registers. Returns where it has stopped. */
    private int addWhileThereIsRoom(LongBatch pairs, int from) {
        int i = from;
        for (int end = pairs.size(); i < end; i += 2) {
            long ahead = pairs.get(i) - base;
            int windows = grid.windowsIn(ahead);
            LongBatch batch = slots[(baseSlot + windows) & (SLOTS - 1)];
            if (ahead >= SLOTS * (long) length
                    || batch == null
                    || !batch.offer(WindowGrid.entry(ahead - (long) windows * length, pairs.get(i + 1)))) {
                break;
            }
        }
        return i;
    }

    private LongBatch open(int slot) {
        LongBatch batch = spare.isEmpty() ? new LongBatch() : spare.pop();
        slots[slot] = batch;
        occupied[slot / Long.SIZE] |= 1L << slot;
        slotsInUse++;
        return batch;
    }

    /** No event is earlier, and one lies in the same window; {@link Long#MAX_VALUE} if there is none. */
    public long nextTime() {
        if (slotsInUse == 0) {
            return farAhead.nextTime();
        }
        int slot = baseSlot;
        while (occupied[(slot & (SLOTS - 1)) / Long.SIZE] >>> slot == 0) {
            slot = (slot | (Long.SIZE - 1)) + 1;
        }
        slot += Long.numberOfTrailingZeros(occupied[(slot & (SLOTS - 1)) / Long.SIZE] >>> slot);
        return Math.min(farAhead.nextTime(), base + (long) (slot - baseSlot) * length);
    }

    /**
     * Removes the entries of a window that are due before a time. No earlier window may have any.
     *
     * @return valid until the next call
     */
    public LongBatch take(long window, long end) {
        base = window * length;
        baseSlot = (int) window & (SLOTS - 1);
        while (farAhead.nextTime() < base + length) {
            add(farAhead.nextTime(), farAhead.remove());
        }
        taken.clear();
        LongBatch due = slots[baseSlot];
        if (due != null) {
            spare.push(taken);
            taken = due;
            slots[baseSlot] = null;
            occupied[baseSlot / Long.SIZE] &= ~(1L << baseSlot);
            slotsInUse--;
            if (end < base + length) {
                putBackFrom(end - base);
            }
        }
        return taken;
    }

    private void putBackFrom(long offset) {
        taken.stream()
                .filter(entry -> WindowGrid.offset(entry) >= offset)
                .forEach(entry -> add(base + WindowGrid.offset(entry), WindowGrid.event(entry)));
        taken.removeIf(entry -> WindowGrid.offset(entry) >= offset);
    }

    /** All that it holds, in no particular order. */
    public LongStream events() {
        return LongStream.concat(
                Stream.of(slots)
                        .filter(Objects::nonNull)
                        .flatMapToLong(LongBatch::stream)
                        .map(WindowGrid::event),
                farAhead.events());
    }
}
