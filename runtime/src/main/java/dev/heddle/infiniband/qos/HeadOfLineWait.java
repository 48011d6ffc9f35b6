package dev.heddle.infiniband.qos;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.qos.ArbitrationTables.Slot;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The most bytes that other lanes can send while a packet waits at the head of its lane, whenever they choose to send.
 * It is reached if all their packets are of one size, and is otherwise an upper bound.
 */
final class HeadOfLineWait {
    private final ArbitrationTables tables;
    private final IntUnaryOperator size;
    private final int lane;

    /** Each lane sends packets of one size; a lane of size 0 is idle. */
    private HeadOfLineWait(ArbitrationTables tables, IntUnaryOperator size, int lane) {
        this.tables = tables;
        this.size = other -> other == lane ? 0 : size.applyAsInt(other);
        this.lane = lane;
    }

    /** Infinite for a lane that can starve. */
    static double of(ArbitrationTables tables, IntUnaryOperator size, int lane) {
        HeadOfLineWait wait = new HeadOfLineWait(tables, size, lane);
        return ArbitrationTables.weight(tables.high(), lane) > 0 ? wait.inHighTable() : wait.inLowTable();
    }

    /** One low packet may just have started, and another follows each time the allowance runs out. */
    private double inHighTable() {
        int low = sizes(tables.low()).max().orElse(0);
        int perBurst = tables.highLimit() == ArbitrationTables.UNLIMITED
                ? Integer.MAX_VALUE
                : packetsPerBurst(sizes(tables.high()).max().orElse(1));
        return longestGap(tables.high(), packets -> (double) (1 + packets / perBurst) * low);
    }

    /** A burst of the high table comes before each low packet of the gap, and before the lane's own. */
    private double inLowTable() {
        double burst = burst();
        return longestGap(tables.low(), packets -> (packets + 1) * burst);
    }

    private double burst() {
        IntSummaryStatistics high = sizes(tables.high()).summaryStatistics();
        if (high.getCount() == 0 || tables.highLimit() == ArbitrationTables.UNLIMITED) {
            return high.getCount() == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        return Math.min(
                (double) packetsPerBurst(high.getMin()) * high.getMax(),
                (double) tables.allowance() * InfiniBandStandard.BLOCK_BYTES + high.getMax());
    }

    private int packetsPerBurst(int bytes) {
        return tables.allowance() / InfiniBandStandard.blocks(bytes) + 1;
    }

    /** Of the entries between two of the lane's own: their bytes, and what the other table adds to so many packets. */
    private double longestGap(List<Slot> table, IntToDoubleFunction interleaved) {
        return IntStream.range(0, table.size())
                .filter(start -> isOwn(table.get(start)))
                .mapToDouble(start -> {
                    int packets = 0;
                    double bytes = 0;
                    for (int i = (start + 1) % table.size(); !isOwn(table.get(i)); i = (i + 1) % table.size()) {
                        int each = size.applyAsInt(table.get(i).lane());
                        int count = table.get(i).packets(each);
                        packets += count;
                        bytes += (double) count * each;
                    }
                    return bytes + interleaved.applyAsDouble(packets);
                })
                .max()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private boolean isOwn(Slot slot) {
        return slot.lane() == lane && slot.weight() > 0;
    }

    private IntStream sizes(List<Slot> table) {
        return table.stream()
                .filter(slot -> slot.weight() > 0)
                .mapToInt(slot -> size.applyAsInt(slot.lane()))
                .filter(bytes -> bytes > 0);
    }
}
