package dev.heddle.engine.flow;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Keeps the flows' rates max-min fair. Each lane has a level, and a flow's rate is the lowest level on its way. The rates
 * are fair exactly if no link is overloaded, and every link that holds a flow back is full. So after an event only the
 * links that break this are divided anew, each by what its flows could get elsewhere, until none does (Charny, Clark and
 * Jain, 1995). A change stops spreading where it has become smaller than the tolerance.
 */
final class FairRates {
    /** The share of its rate by which a link may be too full or too empty. */
    static final double TOLERANCE = 0.01;

    /** With one lane the dividing is known to end. With weighted lanes, so many passes double the tolerance to see to that. */
    private static final int PASSES_PER_TOLERANCE = 100;

    private final LaneWeights weights;
    private final Consumer<Flow> onNewRate;
    private final Deque<LinkGroup> outOfBalance = new ArrayDeque<>();
    private final double[] demands;
    private final double[] allotted;
    private double tolerance = TOLERANCE;

    FairRates(LaneWeights weights, Consumer<Flow> onNewRate) {
        this.weights = weights;
        this.onNewRate = onNewRate;
        demands = new double[weights.lanes()];
        allotted = new double[weights.lanes()];
    }

    /** Starts a flow that has been added to its lanes. */
    void start(Flow flow, long now) {
        SharedLane lowest = flow.lowestLane(null);
        flow.bottleneck = lowest;
        setRate(flow, lowest == null ? flow.limit : lowest.level, now);
    }

    /** Takes a flow off its lanes. */
    void stop(Flow flow, long now) {
        setRate(flow, 0, now);
        flow.uses.forEach(use -> use.lane.remove(use));
        flow.uses.clear();
    }

    void review(LinkGroup links) {
        if (!links.awaitsDividing) {
            links.awaitsDividing = true;
            outOfBalance.add(links);
        }
    }

    /** Call it when all the events of a time are over. */
    void settle(long now) {
        for (int pass = 1; !outOfBalance.isEmpty(); pass++) {
            for (int count = outOfBalance.size(); count > 0; count--) {
                divide(outOfBalance.remove(), now);
            }
            tolerance *= pass % PASSES_PER_TOLERANCE == 0 ? 2 : 1;
        }
        tolerance = TOLERANCE;
    }

    private void divide(LinkGroup links, long now) {
        for (int lane = 0; lane < demands.length; lane++) {
            demands[lane] = links.lanes[lane].findDemand();
            allotted[lane] = demands[lane];
        }
        weights.allot(links.capacity(), allotted);

        for (int i = 0; i < demands.length; i++) {
            SharedLane lane = links.lanes[i];
            lane.setLevel(demands[i], allotted[i]);
            applyLevel(lane, now);
        }
        links.setBounds(tolerance);
        links.awaitsDividing = false;
    }

    private void applyLevel(SharedLane lane, long now) {
        for (int i = 0; i < lane.uses.size(); i++) {
            Flow.Use use = lane.uses.get(i);
            boolean holdsBack = lane.level < use.demand;
            use.flow.bottleneck = holdsBack ? lane : use.otherBottleneck;
            setRate(use.flow, holdsBack ? lane.level : use.demand, now);
        }
    }

    private void setRate(Flow flow, double rate, long now) {
        double change = rate - flow.rate;
        if (change == 0) {
            return;
        }
        flow.rate = rate;
        onNewRate.accept(flow);
        for (int i = 0; i < flow.uses.size(); i++) {
            Flow.Use use = flow.uses.get(i);
            if (use.lane.changeLoad(change * use.part, (double) now)) {
                review(use.lane.links);
            }
        }
    }
}
