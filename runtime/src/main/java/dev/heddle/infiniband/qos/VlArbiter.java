package dev.heddle.infiniband.qos;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Picks the lane of each packet that leaves a port.
 *
 * <ol>
 *   <li>Each table keeps its position and that entry's remaining weight, and passes over lanes that are not ready.
 *   <li>A packet may start while weight remains, and goes whole. It costs its size in blocks, rounded up; the overshoot
 *       is forgotten.
 *   <li>High packets also use up an allowance. When that is overdrawn, or the high table has nothing to send, it is
 *       renewed and one low packet may go.
 * </ol>
 */
public final class VlArbiter {
    public static final int NONE = -1;

    private final Cursor high;
    private final Cursor low;
    private final int fullAllowance;
    private final boolean limited;
    private int allowance;
    private boolean pickedHigh;

    /** All that the next picks depend on. */
    record State(int highPosition, int highLeft, int lowPosition, int lowLeft, int allowance) {}

    private static final class Cursor {
        final int[] lanes;
        final int[] weights;
        final int served;
        int position;
        int left;

        Cursor(List<ArbitrationTables.Slot> table) {
            List<ArbitrationTables.Slot> slots =
                    table.stream().filter(slot -> slot.weight() > 0).toList();
            lanes = slots.stream().mapToInt(ArbitrationTables.Slot::lane).toArray();
            weights = slots.stream().mapToInt(ArbitrationTables.Slot::weight).toArray();
            served = IntStream.of(lanes).map(lane -> 1 << lane).reduce(0, (a, b) -> a | b);
            position = Math.max(0, lanes.length - 1);
        }

        Cursor(Cursor sameTable) {
            lanes = sameTable.lanes;
            weights = sameTable.weights;
            served = sameTable.served;
            position = Math.max(0, lanes.length - 1);
        }

        /** Some lane of this table must be ready. */
        int next(int ready) {
            while (left <= 0 || ((ready >> lanes[position]) & 1) == 0) {
                position = position + 1 == lanes.length ? 0 : position + 1;
                left = weights[position];
            }
            return lanes[position];
        }
    }

    public VlArbiter(ArbitrationTables tables) {
        high = new Cursor(tables.high());
        low = new Cursor(tables.low());
        fullAllowance = tables.allowance();
        limited = tables.highLimit() != ArbitrationTables.UNLIMITED;
        allowance = fullAllowance;
    }

    private VlArbiter(VlArbiter sameTables) {
        high = new Cursor(sameTables.high);
        low = new Cursor(sameTables.low);
        fullAllowance = sameTables.fullAllowance;
        limited = sameTables.limited;
        allowance = fullAllowance;
    }

    /** A new arbiter that shares the memory of these tables. */
    public VlArbiter fresh() {
        return new VlArbiter(this);
    }

    /** The lane to send on, given one bit for each that has a packet and credits; or {@link #NONE}. */
    public int pick(int ready) {
        boolean highReady = (ready & high.served) != 0;
        boolean lowReady = (ready & low.served) != 0;
        pickedHigh = highReady && (allowance >= 0 || !lowReady);
        if (allowance < 0 || !highReady) {
            allowance = fullAllowance;
        }
        return pickedHigh ? high.next(ready) : lowReady ? low.next(ready) : NONE;
    }

    /** Charges the packet just picked. */
    public void charge(int blocks) {
        (pickedHigh ? high : low).left -= blocks;
        if (pickedHigh && limited) {
            allowance -= blocks;
        }
    }

    void restore(State state) {
        high.position = state.highPosition();
        high.left = state.highLeft();
        low.position = state.lowPosition();
        low.left = state.lowLeft();
        allowance = state.allowance();
    }

    /**
     * The states from which a lane may wait longest. In the one table that serves it, an entry of its own is just used up;
     * any other table may be anywhere.
     */
    List<State> statesAfter(int lane) {
        List<State> states = new ArrayList<>();
        for (int[] inHigh : places(high, low, lane)) {
            for (int[] inLow : places(low, high, lane)) {
                IntStream.of(-1, 0, fullAllowance)
                        .filter(left -> limited || left > 0)
                        .distinct()
                        .forEach(left -> states.add(new State(inHigh[0], inHigh[1], inLow[0], inLow[1], left)));
            }
        }
        return states;
    }

    /** Pairs of a position and its remaining weight: none, or enough for one more packet. */
    private static List<int[]> places(Cursor table, Cursor other, int lane) {
        boolean onlyHere = (((table.served & ~other.served) >> lane) & 1) == 1;
        return IntStream.range(0, Math.max(1, table.lanes.length))
                .filter(position -> !onlyHere || table.lanes[position] == lane)
                .boxed()
                .flatMap(position -> IntStream.range(0, onlyHere ? 1 : 2).mapToObj(left -> new int[] {position, left}))
                .toList();
    }
}
