package dev.heddle.infiniband.qos;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.qos.ArbitrationTables.Slot;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The share of each lane at a port whose lanes always have a packet and credits. Each table sends the same round of
 * packets over and over, whatever the other does; the high limit cuts the high table's into bursts, and one low packet
 * follows each.
 */
public final class LaneShares {
    private LaneShares() {}

    /** Each lane sends packets of one size; a lane of size 0 is idle. */
    public static double[] of(ArbitrationTables tables, int[] sizes) {
        int[] high = blocksOfRound(tables.high(), sizes);
        int lowPackets = packetsOfRound(tables.low(), sizes);
        double lowRounds = 1;
        if (high.length > 0 && lowPackets > 0) {
            lowRounds = tables.highLimit() == ArbitrationTables.UNLIMITED
                    ? 0
                    : burstsPerRound(high, tables.allowance()) / lowPackets;
        }
        double[] bytes = new double[sizes.length];
        add(tables.high(), 1, sizes, bytes);
        add(tables.low(), lowRounds, sizes, bytes);
        double total = DoubleStream.of(bytes).sum();
        return DoubleStream.of(bytes).map(sent -> sent == 0 ? 0 : sent / total).toArray();
    }

    private static int packetsOfRound(List<Slot> table, int[] sizes) {
        return table.stream().mapToInt(slot -> slot.packets(sizes[slot.lane()])).sum();
    }

    private static int[] blocksOfRound(List<Slot> table, int[] sizes) {
        int[] blocks = new int[packetsOfRound(table, sizes)];
        int filled = 0;
        for (Slot slot : table) {
            int from = filled;
            filled += slot.packets(sizes[slot.lane()]);
            Arrays.fill(blocks, from, filled, InfiniBandStandard.blocks(sizes[slot.lane()]));
        }
        return blocks;
    }

    private static void add(List<Slot> table, double rounds, int[] sizes, double[] bytes) {
        table.forEach(slot -> bytes[slot.lane()] += rounds * slot.packets(sizes[slot.lane()]) * sizes[slot.lane()]);
    }

    /** A burst ends with the packet that overdraws the allowance. Where bursts begin soon repeats. */
    private static double burstsPerRound(int[] blocks, int allowance) {
        int round = blocks.length;
        int[] before = new int[2 * round + 1];
        for (int i = 0; i < 2 * round; i++) {
            before[i + 1] = before[i] + blocks[i % round];
        }
        int[] burstAt = new int[round];
        long[] sentAt = new long[round];
        long sent = 0;
        int bursts = 1;
        for (int start = 0; burstAt[start] == 0; start = (int) (sent % round)) {
            burstAt[start] = bursts++;
            sentAt[start] = sent;
            int found = Arrays.binarySearch(before, before[start] + allowance % before[round]);
            sent += (long) (allowance / before[round]) * round + (found >= 0 ? found + 1 : -found - 1) - start;
        }
        int again = (int) (sent % round);
        return (double) (bursts - burstAt[again]) * round / (double) (sent - sentAt[again]);
    }
}
