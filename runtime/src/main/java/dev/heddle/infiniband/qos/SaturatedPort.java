package dev.heddle.infiniband.qos;

import dev.heddle.infiniband.link.InfiniBandStandard;
import java.util.List;
import java.util.stream.IntStream;

/** What each lane gets of a port whose lanes always have a packet and credits. Time is counted in bytes sent. */
final class SaturatedPort {

    private final ArbitrationTables tables;

    private final int[] sizes;
    private final int ready;
    private final double[] shares;

    /** Each lane sends packets of one size; a lane of size 0 is idle. */
    SaturatedPort(ArbitrationTables tables, List<Integer> packetSizes) {
        this.tables = tables;

        sizes = packetSizes.stream().mapToInt(Integer::intValue).toArray();
        ready = IntStream.range(0, sizes.length)
                .filter(lane -> sizes[lane] > 0)
                .map(lane -> 1 << lane)
                .sum();
        shares = LaneShares.of(tables, sizes);
    }

    private int send(VlArbiter arbiter, int readyLanes) {
        int lane = arbiter.pick(readyLanes);
        if (lane != VlArbiter.NONE) {
            arbiter.charge(InfiniBandStandard.blocks(sizes[lane]));
        }
        return lane;
    }

    double share(int lane) {
        return shares[lane];
    }

    /**
     * The longest wait of a train of the lane's packets, so many bytes apart, of which the first just misses its turn. The
     * later ones also wait for the earlier.
     */
    double trainWait(int lane, double spacing) {
        if (shares[lane] == 0) {
            return Double.POSITIVE_INFINITY;
        }
        int perRound = (ArbitrationTables.weight(tables.high(), lane) + ArbitrationTables.weight(tables.low(), lane))
                        / InfiniBandStandard.blocks(sizes[lane])
                + tables.high().size()
                + tables.low().size();

        VlArbiter arbiter = new VlArbiter(tables);
        return arbiter.statesAfter(lane).stream()
                .mapToDouble(state -> waitFrom(arbiter, state, lane, 2 * perRound, spacing))
                .max()
                .orElseThrow();
    }

    private double waitFrom(VlArbiter arbiter, VlArbiter.State state, int lane, int packets, double spacing) {
        arbiter.restore(state);
        int first = send(arbiter, ready & ~(1 << lane));
        double elapsed = first == VlArbiter.NONE ? 0 : sizes[first];
        double due = 0;
        double worst = 0;
        for (int sent = 0; sent < packets && due <= elapsed; ) {
            int picked = send(arbiter, ready);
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
