package dev.heddle.qos;

import dev.heddle.infiniband.Standard;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What each lane gets of a port whose lanes always have a packet and credits. Time is counted in bytes sent. */
final class SaturatedPort {
    private static final int MAX_PICKS = 1 << 22;

    private final Tables tables;
    private final VlArbiter arbiter;
    private final int[] sizes;
    private final int ready;
    private final long[] bytes;

    /** Each lane sends packets of one size; a lane of size 0 is idle. */
    SaturatedPort(Tables tables, List<Integer> packetSizes) {
        this.tables = tables;
        arbiter = new VlArbiter(tables);
        sizes = packetSizes.stream().mapToInt(Integer::intValue).toArray();
        ready = IntStream.range(0, sizes.length)
                .filter(lane -> sizes[lane] > 0)
                .map(lane -> 1 << lane)
                .sum();
        bytes = new long[sizes.length];
        countOneCycle();
    }

    /** The arbiter's states repeat; Brent's method finds a cycle, or else the last long stretch stands for one. */
    private void countOneCycle() {
        for (int stretch = 64; stretch <= MAX_PICKS; stretch *= 2) {
            VlArbiter.State start = arbiter.state();
            Arrays.fill(bytes, 0);
            for (int pick = 0; pick < stretch; pick++) {
                int lane = send(ready);
                if (lane == VlArbiter.NONE) {
                    return;
                }
                bytes[lane] += sizes[lane];
                if (arbiter.state().equals(start)) {
                    return;
                }
            }
        }
    }

    private int send(int readyLanes) {
        int lane = arbiter.pick(readyLanes);
        if (lane != VlArbiter.NONE) {
            arbiter.charge(Standard.blocks(sizes[lane]));
        }
        return lane;
    }

    double share(int lane) {
        return bytes[lane] == 0
                ? 0
                : (double) bytes[lane] / (double) LongStream.of(bytes).sum();
    }

    /**
     * The longest wait of a train of the lane's packets, so many bytes apart, of which the first just misses its turn. The
     * later ones also wait for the earlier.
     */
    double trainWait(int lane, double spacing) {
        if (bytes[lane] == 0) {
            return Double.POSITIVE_INFINITY;
        }
        int perRound =
                (Tables.weight(tables.high(), lane) + Tables.weight(tables.low(), lane)) / Standard.blocks(sizes[lane])
                        + tables.high().size()
                        + tables.low().size();

        return arbiter.statesAfter(lane).stream()
                .mapToDouble(state -> waitFrom(state, lane, 2 * perRound, spacing))
                .max()
                .orElseThrow();
    }

    private double waitFrom(VlArbiter.State state, int lane, int packets, double spacing) {
        arbiter.restore(state);
        int first = send(ready & ~(1 << lane));
        double elapsed = first == VlArbiter.NONE ? 0 : sizes[first];
        double due = 0;
        double worst = 0;
        for (int sent = 0; sent < packets && due <= elapsed; ) {
            int picked = send(ready);
            if (picked == lane) {
                worst = Math.max(worst, elapsed - due);
                due += spacing;
                sent++;
            }
            elapsed += sizes[picked];
        }
        return worst;
    }
}
