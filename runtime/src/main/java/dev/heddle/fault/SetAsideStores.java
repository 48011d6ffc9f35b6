package dev.heddle.fault;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Counts the places in each switch's store for packets set aside. A packet has its place from the time when it is admitted
 * until its end has left. One that finds none waits, and holds its channels. One that is to be dropped needs none. A
 * switch's counts belong to the thread that runs that switch.
 *
 * <p>A store that has room takes a packet whatever else waits, so it ends every chain of waits. A full one does not: its
 * packets leave by the new tables, on channels in which packets of the old tables may wait for another full store. Where
 * the routing itself is free of deadlock, a deadlock is therefore exactly a cycle of waits through full stores, and both
 * engines' detectors follow waits through them. No rule of admission could prevent it without dropping packets: old
 * packets may fill both directions of a link, and the first that each end admits may need that very link.
 */
public final class SetAsideStores {
    /** The default size has room for what one change of tables finds in the buffers; with tiny buffers, for many changes. */
    static final int LEAST_DEFAULT_SIZE = 256;

    private final int[] size;
    private final int[] fill;
    private final int[] peak;
    private final long[] takenIn;

    SetAsideStores(FaultSchedule schedule, int packetsPerPort) {
        int switches = schedule.network().switches();
        size = IntStream.range(0, switches)
                .map(switchId -> schedule.setAsideBuffer()
                        .orElse(defaultSize(schedule.network().radix(switchId), packetsPerPort)))
                .toArray();
        fill = new int[switches];
        peak = new int[switches];
        takenIn = new long[switches];
    }

    private static int defaultSize(int ports, int packetsPerPort) {
        return (int) Math.max(LEAST_DEFAULT_SIZE, Math.min(Integer.MAX_VALUE, (long) ports * packetsPerPort));
    }

    public boolean hasRoom(int switchId) {
        return fill[switchId] < size[switchId];
    }

    /** Gives a packet a place. There must be room. */
    public void admit(int switchId) {
        peak[switchId] = Math.max(peak[switchId], ++fill[switchId]);
    }

    /** Counts an admitted packet that the switch has taken in. */
    public void countTakenIn(int switchId) {
        takenIn[switchId]++;
    }

    public void release(int switchId) {
        fill[switchId]--;
    }

    /** The places in use. */
    public int fill(int switchId) {
        return fill[switchId];
    }

    public boolean isAnyFull() {
        return !IntStream.range(0, size.length).allMatch(this::hasRoom);
    }

    /** The most places that one switch has had in use. */
    public int peak() {
        return IntStream.of(peak).max().orElse(0);
    }

    public long takenIn() {
        return LongStream.of(takenIn).sum();
    }
}
