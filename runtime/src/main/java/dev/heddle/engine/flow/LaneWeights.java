package dev.heddle.engine.flow;

import dev.heddle.engine.packet.PacketFabric;
import dev.heddle.infiniband.qos.ArbitrationTables;
import dev.heddle.infiniband.qos.LaneShares;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Divides a link's rate among its lanes, as its arbitration tables do with full-size packets. */
final class LaneWeights {
    private final int lanes;
    private final int packet;
    private final Map<Contest, double[]> shares = new HashMap<>();

    /** One bit for each lane that always has a packet. */
    private record Contest(Optional<ArbitrationTables> tables, int backlogged) {}

    LaneWeights(PacketFabric fabric) {
        lanes = fabric.qos().lanes().size();
        packet = fabric.hardware().standard().fullPacket();
    }

    int lanes() {
        return lanes;
    }

    /** Lowers each lane's demand to what it gets. A lane that wants less than its share leaves the rest to the others. */
    void allot(LinkCapacity capacity, double[] demands) {
        int backlogged = 0;
        for (int lane = 0; lane < lanes; lane++) {
            demands[lane] = Math.min(demands[lane], capacity.laneLimit());
            backlogged |= demands[lane] > 0 ? 1 << lane : 0;
        }
        double left = capacity.rate();
        while (Integer.bitCount(backlogged) > 1) {
            double[] share = shares.computeIfAbsent(new Contest(capacity.tables(), backlogged), this::shares);
            int content = firstContent(backlogged, demands, share, left);
            if (content < 0) {
                for (int lane = 0; lane < lanes; lane++) {
                    demands[lane] = (backlogged >> lane & 1) == 1 ? share[lane] * left : demands[lane];
                }
                return;
            }
            left -= demands[content];
            backlogged &= ~(1 << content);
        }
        if (backlogged != 0) {
            int last = Integer.numberOfTrailingZeros(backlogged);
            demands[last] = Math.min(demands[last], Math.max(0, left));
        }
    }

    private int firstContent(int backlogged, double[] demands, double[] share, double rate) {
        for (int lane = 0; lane < lanes; lane++) {
            if ((backlogged >> lane & 1) == 1 && demands[lane] <= share[lane] * rate) {
                return lane;
            }
        }
        return -1;
    }

    private double[] shares(Contest contest) {
        int[] sizes = IntStream.range(0, lanes)
                .map(lane -> (contest.backlogged() >> lane & 1) * packet)
                .toArray();
        return contest.tables()
                .map(tables -> LaneShares.of(tables, sizes))
                .orElseGet(() -> IntStream.of(sizes)
                        .mapToDouble(size -> size == 0 ? 0 : 1.0 / Integer.bitCount(contest.backlogged()))
                        .toArray());
    }
}
