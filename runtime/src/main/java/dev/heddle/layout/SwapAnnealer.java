package dev.heddle.layout;

import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** Simulated annealing on the places of linked items, such as switches or racks. A move swaps two, and costs O(their links). */
final class SwapAnnealer {
    private static final int SAMPLES = 100;
    /** The temperature falls geometrically between these shares of a random swap's mean change. */
    private static final double HOT = 0.3;

    private static final double COLD = 0.005;
    private static final int STAGES = 100;

    private final LinkCounts linkCounts;
    private final Limits limits;
    private final LinkCounts.Cost cost;
    private final UniformRandomProvider random;
    private int[] places = new int[0];

    /** Which items may swap their places. */
    @FunctionalInterface
    interface Limits {
        boolean allow(int one, int other, int[] places);

        default void swap(int one, int other, int[] places) {
            int place = places[one];
            places[one] = places[other];
            places[other] = place;
        }
    }

    /** The cost is between places. */
    SwapAnnealer(LinkCounts linkCounts, Limits limits, LinkCounts.Cost cost, UniformRandomProvider random) {
        this.limits = limits;
        this.linkCounts = linkCounts;
        this.cost = cost;
        this.random = random;
    }

    /** The place of each item. It is never worse than at the start. */
    int[] improve(int[] start, long iterations, DoubleConsumer progress) {
        places = start.clone();
        double before = total();
        double scale = IntStream.range(0, SAMPLES)
                .mapToDouble(i -> Math.abs(rise(random.nextInt(places.length), random.nextInt(places.length))))
                .average()
                .orElseThrow();
        for (int stage = 0; stage < STAGES; stage++) {
            double temperature = scale * HOT * StrictMath.pow(COLD / HOT, (stage + 1.0) / STAGES);
            for (long swap = iterations * stage / STAGES; swap < iterations * (stage + 1) / STAGES; swap++) {
                trySwap(temperature);
            }
            progress.accept((stage + 1.0) / STAGES);
        }
        return total() < before ? places : start;
    }

    private double total() {
        return linkCounts.sum((one, other) -> cost.between(places[one], places[other]));
    }

    private void trySwap(double temperature) {
        int one = random.nextInt(places.length);
        int other = random.nextInt(places.length);
        if (!limits.allow(one, other, places)) {
            return;
        }
        double rise = rise(one, other);
        if (rise <= 0 || random.nextDouble() < StrictMath.exp(-rise / temperature)) {
            limits.swap(one, other, places);
        }
    }

    private double rise(int one, int other) {
        return places[one] == places[other] ? 0 : riseOfMoving(one, other) + riseOfMoving(other, one);
    }

    private double riseOfMoving(int item, int partner) {
        double rise = 0;
        for (int i = 0; i < linkCounts.others[item].length; i++) {
            int other = linkCounts.others[item][i];
            if (other != partner) {
                rise += linkCounts.links[item][i]
                        * (cost.between(places[partner], places[other]) - cost.between(places[item], places[other]));
            }
        }
        return rise;
    }
}
