package dev.heddle.infiniband.qos;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the lanes can count on at a port when all saturate it, whole packets considered. Each lane is judged sending its
 * smallest packets against the others' largest.
 */
public final class LaneGuarantees {
    /** Keeps rounding from failing a guarantee that is met exactly. */
    public static final double SLACK = 1 + 1e-9;

    private final ArbitrationTables tables;
    private final List<LaneDemand> needs;
    private final double portRate;
    private final Map<List<Integer>, SaturatedPort> bySizes = new HashMap<>();
    private final Map<Integer, Double> assured = new HashMap<>();

    public LaneGuarantees(ArbitrationTables tables, List<LaneDemand> needs, double portRate) {
        this.tables = tables;
        this.needs = needs;
        this.portRate = portRate;
    }

    /** With only the wanted other lanes sending. */
    private SaturatedPort against(int lane, IntPredicate sending) {
        List<Integer> sizes = IntStream.range(0, needs.size())
                .mapToObj(other -> other == lane
                        ? needs.get(other).smallest()
                        : sending.test(other) ? needs.get(other).largest() : 0)
                .toList();
        return bySizes.computeIfAbsent(sizes, key -> new SaturatedPort(tables, key));
    }

    /**
     * The high limit counts packets of the low table, not bytes, so a lane can lose when a lane of the other table falls
     * silent and leaves its turns to larger packets. These are all lanes sending, and each size alone in the other table.
     */
    private Stream<SaturatedPort> hardestCases(int lane) {
        List<ArbitrationTables.Slot> own =
                ArbitrationTables.weight(tables.high(), lane) > 0 ? tables.high() : tables.low();
        Set<Integer> beside = own.stream()
                .filter(slot -> slot.weight() > 0)
                .map(ArbitrationTables.Slot::lane)
                .collect(toSet());
        Stream<IntPredicate> ofOneSize = IntStream.range(0, needs.size())
                .filter(other -> !beside.contains(other))
                .mapToObj(other -> needs.get(other).largest())
                .distinct()
                .map(size -> other -> beside.contains(other) || needs.get(other).largest() == size);
        return Stream.concat(Stream.<IntPredicate>of(other -> true), ofOneSize)
                .map(sending -> against(lane, sending))
                .distinct();
    }

    /** Whatever the other lanes do. */
    double assuredRate(int lane) {
        return assured.computeIfAbsent(
                lane,
                unknown -> hardestCases(lane)
                                .mapToDouble(port -> port.share(lane))
                                .min()
                                .orElseThrow()
                        * portRate);
    }

    public double share(int lane) {
        return against(lane, other -> true).share(lane);
    }

    public double rate(int lane) {
        return share(lane) * portRate;
    }

    /** Of a packet at the head of the lane, in picoseconds; infinite for a lane that can starve. */
    public double worstWait(int lane) {
        return HeadOfLineWait.of(tables, other -> needs.get(other).largest(), lane) / portRate;
    }

    boolean meetsRate(int lane) {
        return assuredRate(lane) * SLACK >= needs.get(lane).rate();
    }

    /**
     * Stricter than {@link #worstWait}: it holds for every packet of flows that send evenly at their guaranteed rate, and
     * such bounds add up along a path (Goyal, Lam and Vin, 1997).
     */
    boolean meetsDeadline(int lane) {
        LaneDemand need = needs.get(lane);
        if (!need.hasDeadline()) {
            return true;
        }
        double spacing = need.smallest() * portRate / need.rate();
        double behindOtherFlows = need.flows() > 1 ? (need.flows() - 1) * need.largest() / need.rate() : 0;
        double inTrain = hardestCases(lane)
                        .mapToDouble(port -> port.trainWait(lane, spacing))
                        .max()
                        .orElseThrow()
                / portRate;
        return Math.max(worstWait(lane), inTrain) + behindOtherFlows <= need.maxWait() * SLACK;
    }

    public boolean meetsAll() {
        return IntStream.range(0, needs.size())
                .filter(lane -> needs.get(lane).isGuaranteed())
                .allMatch(lane -> meetsRate(lane) && meetsDeadline(lane));
    }
}
