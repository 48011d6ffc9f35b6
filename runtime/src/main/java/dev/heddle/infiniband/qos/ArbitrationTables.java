package dev.heddle.infiniband.qos;

import dev.heddle.infiniband.link.InfiniBandStandard;
import java.util.List;

/**
 * The arbitration tables of one output port.
 *
 * @param highLimit in units of 4,096 bytes: what the high table may send before one low packet goes
 */
public record ArbitrationTables(List<Slot> high, List<Slot> low, int highLimit) {
    public static final int MAX_WEIGHT = 255;
    public static final int UNLIMITED = 255;

    /** Of a longer table, OpenSM 3.3 appears never to program the rest. */
    public static final int TRUSTED_ENTRIES = 32;

    /** What a port with a single lane does, which has no tables. */
    public static final ArbitrationTables SINGLE_LANE =
            new ArbitrationTables(List.of(), List.of(new Slot(0, MAX_WEIGHT)), 0);

    /**
     * An entry of a table.
     *
     * @param lane its index among the lanes declared
     * @param weight in blocks of 64 bytes; 0 skips the entry
     */
    public record Slot(int lane, int weight) {
        /** How many packets of a size one turn sends; a size of 0 stands for none. */
        int packets(int bytes) {
            return bytes == 0 ? 0 : (weight + InfiniBandStandard.blocks(bytes) - 1) / InfiniBandStandard.blocks(bytes);
        }
    }

    public static int weight(List<Slot> table, int lane) {
        return table.stream()
                .filter(slot -> slot.lane() == lane)
                .mapToInt(Slot::weight)
                .sum();
    }

    /** The high limit in blocks. */
    int allowance() {
        return highLimit * (4096 / InfiniBandStandard.BLOCK_BYTES);
    }

    public boolean serves(int lane) {
        return weight(high, lane) + weight(low, lane) > 0;
    }
}
