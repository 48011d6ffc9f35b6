package dev.heddle.infiniband.qos;

import dev.heddle.infiniband.link.InfiniBandStandard;
import dev.heddle.infiniband.qos.ArbitrationTables.Slot;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fills a port's tables from its lanes' needs. Small tables and large packets leave only coarse shares, so it counts in
 * <em>turns</em> of one packet, gives turns to whichever lane falls short, and accepts only what {@link LaneGuarantees} confirms.
 * Every lane gets at least one turn per round, so none starves.
 */
public final class ArbitrationTableFiller {
    private final List<LaneDemand> needs;
    private final double portRate;
    private final int capacity;
    private final Predicate<LaneDemand> goesHigh;
    private final int turnWeight;
    private final int turnsPerEntry;
    private final int[] turns;
    private int highLimit;

    private ArbitrationTableFiller(
            List<LaneDemand> needs, double portRate, int capacity, Predicate<LaneDemand> goesHigh, boolean byClass) {
        this.needs = needs;
        this.portRate = portRate;
        this.capacity = capacity;
        this.goesHigh = goesHigh;
        turnWeight = Math.max(
                1,
                InfiniBandStandard.blocks(
                        needs.stream().mapToInt(LaneDemand::largest).max().orElseThrow()));
        turnsPerEntry = Math.floorDiv(ArbitrationTables.MAX_WEIGHT + turnWeight - 1, turnWeight);
        turns = needs.stream()
                .mapToInt(need -> byClass && !need.isIdle() && !need.isGuaranteed()
                        ? need.trafficClass().spareShare()
                        : 1)
                .toArray();
    }

    /** Tries the urgent lanes in the high table, then no lane, then all guaranteed ones; empty if none will do. */
    public static Optional<ArbitrationTables> fill(List<LaneDemand> needs, double portRate, int capacity) {
        if (needs.stream().mapToDouble(LaneDemand::rate).sum() > portRate * LaneGuarantees.SLACK) {
            return Optional.empty();
        }
        Predicate<LaneDemand> urgent =
                need -> !need.isIdle() && (need.hasDeadline() || need.trafficClass() == TrafficClass.TIME_SENSITIVE);
        return Stream.of(urgent, need -> false, urgent.or(LaneDemand::isGuaranteed))
                .flatMap(goesHigh -> Stream.of(true, false)
                        .flatMap(byClass -> new ArbitrationTableFiller(needs, portRate, capacity, goesHigh, byClass)
                                .search().stream()))
                .findFirst();
    }

    private Optional<ArbitrationTables> search() {
        int[] high = lanes(true);
        int[] low = lanes(false);
        while (entries(high) <= capacity && entries(low) <= capacity && highLimit < ArbitrationTables.UNLIMITED) {
            ArbitrationTables tables = new ArbitrationTables(table(high), table(low), highLimit);
            LaneGuarantees guarantees = new LaneGuarantees(tables, needs, portRate);
            Optional<Integer> wanting = neediest(guarantees);
            if (wanting.isEmpty()) {
                return Optional.of(tables);
            }
            int lane = wanting.get();
            boolean highTooSmall = IntStream.of(high)
                                    .mapToDouble(other -> guarantees.assuredRate(other)
                                            - needs.get(other).rate())
                                    .sum()
                            < 0
                    || high.length == 1;
            if (goesHigh.test(needs.get(lane)) && highTooSmall) {
                highLimit++;
            } else {
                turns[lane]++;
            }
        }
        return Optional.empty();
    }

    /** The lane furthest below its rate, or else one that waits too long. */
    private Optional<Integer> neediest(LaneGuarantees guarantees) {
        List<Integer> guaranteed = IntStream.range(0, needs.size())
                .filter(lane -> needs.get(lane).isGuaranteed())
                .boxed()
                .toList();
        return guaranteed.stream()
                .filter(lane -> !guarantees.meetsRate(lane))
                .min(Comparator.comparingDouble(
                        lane -> guarantees.assuredRate(lane) / needs.get(lane).rate()))
                .or(() -> guaranteed.stream()
                        .filter(lane -> !guarantees.meetsDeadline(lane))
                        .findFirst());
    }

    private int[] lanes(boolean high) {
        return IntStream.range(0, needs.size())
                .filter(lane -> goesHigh.test(needs.get(lane)) == high)
                .toArray();
    }

    private int leastEntries(int lane) {
        return (turns[lane] + turnsPerEntry - 1) / turnsPerEntry;
    }

    private int entries(int[] lanes) {
        return IntStream.of(lanes).map(this::leastEntries).sum();
    }

    /** Spare entries split the turns of lanes with a deadline, and each lane's entries lie evenly round the table. */
    private List<Slot> table(int[] lanes) {
        int spare = capacity - entries(lanes);
        Map<Double, Slot> byPlace = new TreeMap<>();
        for (int lane : lanes) {
            int extra = needs.get(lane).hasDeadline() ? Math.min(spare, turns[lane] - leastEntries(lane)) : 0;
            int count = leastEntries(lane) + extra;
            spare -= extra;
            for (int i = 0; i < count; i++) {
                int weight = Math.min(ArbitrationTables.MAX_WEIGHT, (turns[lane] + i) / count * turnWeight);
                byPlace.put((i + (lane + 1.0) / (needs.size() + 1)) / count + lane * 1e-9, new Slot(lane, weight));
            }
        }
        return List.copyOf(byPlace.values());
    }
}
