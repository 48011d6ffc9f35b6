package dev.heddle.infiniband.qos;

import dev.heddle.infiniband.borrowing.BorrowingThreshold;
import dev.heddle.value.Value;
import java.util.List;
import java.util.Optional;

/**
 * Lanes, levels and tables, apart from any fabric. Lanes are referred to by their index in the list.
 *
 * @param auto whether tables are filled from the levels' needs wherever no block gives them
 */
public record Qos(List<Lane> lanes, List<Level> levels, List<TableBlock> blocks, boolean auto) {
    /** What a fabric without a qos has: one lane, and no level to name. */
    public static final Qos NONE =
            new Qos(List.of(new Lane("", 0, false, BorrowingThreshold.NONE)), List.of(), List.of(), false);

    public record Lane(String name, int number, boolean shared, BorrowingThreshold threshold) {}

    /**
     * A service level.
     *
     * @param bandwidth in bytes per picosecond; 0 for none
     * @param deadline in picoseconds; infinite for none
     */
    public record Level(
            String name, int number, int lane, TrafficClass trafficClass, double bandwidth, double deadline) {
        public boolean isGuaranteed() {
            return bandwidth > 0 || Double.isFinite(deadline);
        }
    }

    /** An {@code arbitration} block. What it leaves out comes from a more general one. */
    public record TableBlock(
            Optional<Value> on,
            Optional<Integer> port,
            Optional<List<ArbitrationTables.Slot>> high,
            Optional<List<ArbitrationTables.Slot>> low,
            Optional<Integer> highLimit) {}

    public List<Level> levelsOn(int lane) {
        return levels.stream().filter(level -> level.lane() == lane).toList();
    }

    public int sharedLanes() {
        return (int) lanes.stream().filter(Lane::shared).count();
    }

    /** The one period of all dynamic thresholds, in picoseconds; 0 if there is none. */
    public long period() {
        return Math.round(lanes.stream()
                .mapToDouble(lane -> lane.threshold().period())
                .max()
                .orElse(0));
    }

    /** A table as a model would write it. */
    public String format(List<ArbitrationTables.Slot> table) {
        return table.stream()
                .map(slot -> lanes.get(slot.lane()).name() + ": " + slot.weight())
                .toList()
                .toString();
    }
}
