package dev.heddle.engine;

import dev.heddle.workload.traffic.ArrivalProcess;
import java.util.Arrays;

/** A timing wheel of sleepers, numbered from 0. Each is in one slot at most, so a slot is a chain through them. */
public final class WakeUpWheel {
    private static final int LONGEST_SLEEP = 4095;

    private static final int NONE = -1;

    // In place of a slot.
    private static final int AWAKE = -1;
    private static final int FOR_EVER = -2;

    private final int[] slotOf;
    private final int[] first = new int[LONGEST_SLEEP + 1];
    private final int[] next;

    public WakeUpWheel(int sleepers) {
        next = new int[sleepers];
        slotOf = new int[sleepers];
        Arrays.fill(first, NONE);
        Arrays.fill(slotOf, AWAKE);
    }

    /** Those that would sleep too long wake early, all in slot 0, so that the cycles between stay idle. */
    public void sleep(int sleeper, long now, long until) {
        if (until >= ArrivalProcess.NEVER) {
            slotOf[sleeper] = FOR_EVER;
            return;
        }
        int slot = until - now > LONGEST_SLEEP ? 0 : (int) until & LONGEST_SLEEP;
        next[sleeper] = first[slot];
        first[slot] = sleeper;
        slotOf[sleeper] = slot;
    }

    /** Moves those that are due to the list. */
    public void wake(long now, LongBatch awake) {
        int slot = (int) now & LONGEST_SLEEP;
        for (int sleeper = first[slot]; sleeper != NONE; sleeper = next[sleeper]) {
            awake.add(sleeper);
            slotOf[sleeper] = AWAKE;
        }
        first[slot] = NONE;
    }

    /** Moves one to the list before its time, unless it is awake. Costs a step for each sleeper in its slot. */
    public void wakeEarly(int sleeper, LongBatch awake) {
        int slot = slotOf[sleeper];
        if (slot == AWAKE) {
            return;
        }
        if (slot != FOR_EVER) {
            unchain(sleeper, slot);
        }
        slotOf[sleeper] = AWAKE;
        awake.add(sleeper);
    }

    private void unchain(int sleeper, int slot) {
        if (first[slot] == sleeper) {
            first[slot] = next[sleeper];
            return;
        }
        int before = first[slot];
        while (next[before] != sleeper) {
            before = next[before];
        }
        next[before] = next[sleeper];
    }

    /** The first time from one to another at which a sleeper is due, or else the latter. */
    public long firstDue(long from, long limit) {
        for (long time = from; time < Math.min(limit, from + first.length); time++) {
            if (first[(int) time & LONGEST_SLEEP] != NONE) {
                return time;
            }
        }
        return limit;
    }
}
