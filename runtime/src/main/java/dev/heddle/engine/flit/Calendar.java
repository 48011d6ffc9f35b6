package dev.heddle.engine.flit;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A timing wheel of batches, with several lanes for each time. A long wheel hands its batches on when they are cleared,
 * so that memory follows what is under way and not the horizon.
 */
class Calendar {
    private static final int MOST_BATCHES_KEPT = 1 << 10;

    private final int laneBits;
    private final @Nullable Batch[] slots;
    private final Deque<Batch> spare = new ArrayDeque<>();

    /** Entries may be due up to {@code horizon} ticks after the time last cleared. */
    Calendar(int horizon, int laneBits) {
        this.laneBits = laneBits;
        slots = new Batch[Integer.highestOneBit(horizon + 1) << 1 << laneBits];
    }

    /** The entries due at a time, to read or to add to. Only the low bits of the time count. */
    Batch at(long time, int lane) {
        return at(place(time, lane));
    }

    /** Places add up: that of a time plus that of a delay and a lane is that lane at the later time. */
    int place(long time, int lane) {
        return (int) time << laneBits | lane;
    }

    Batch at(int place) {
        Batch entries = slots[place & (slots.length - 1)];
        return entries != null ? entries : open(place);
    }

    private Batch open(int place) {
        Batch entries = spare.isEmpty() ? new Batch() : spare.pop();
        slots[place & (slots.length - 1)] = entries;
        return entries;
    }

    /** Every time that has entries must be cleared before the wheel comes round. */
    void clear(long time, int lane) {
        Batch entries = at(time, lane);
        entries.clear();
        if (slots.length > MOST_BATCHES_KEPT) {
            spare.push(entries);
            slots[place(time, lane) & (slots.length - 1)] = null;
        }
    }

    Stream<Batch> pending() {
        return Arrays.stream(slots).filter(Objects::nonNull);
    }
}
