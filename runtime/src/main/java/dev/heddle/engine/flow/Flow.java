package dev.heddle.engine.flow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Data on its way: one message, or all the steps of a long flow. Sizes are in bytes on the wire. */
final class Flow {
    /** Breaks ties, so that a run always gives the same result. */
    final long number;

    final int job;
    final int lane;
    final FlowPayload payload;
    final List<Use> uses = new ArrayList<>(4);

    /** One for each hop; none while it waits for new tables. */
    List<FlowRoutes.Route> routes = List.of();

    /** The rate that it would have if no link held it back. */
    double limit;

    /** The least of its limit and the levels of its lanes. */
    double rate;

    /** The lane whose level that is, if any. */
    @Nullable
    SharedLane bottleneck;

    /** From the end of its sending to the end of its arrival. */
    long latency;

    /** What {@link FlowCalendar} knows: it has sent at one rate since a time, when so much was left. */
    double plannedRate;

    long plannedAt;
    double left;
    long endsAt = Long.MAX_VALUE;
    long filedUnder = Long.MAX_VALUE;
    int placeInCalendar;
    boolean awaitsReplanning;

    /** A flow on one lane, where each link of the group carries a part of it. */
    static final class Use {
        final Flow flow;
        final SharedLane lane;
        final double part;
        int placeInLane;

        /** While the lane is being divided: the rate that the flow could have but for this lane, and what holds it there. */
        double demand;

        @Nullable
        SharedLane otherBottleneck;

        Use(Flow flow, SharedLane lane, double part) {
            this.flow = flow;
            this.lane = lane;
            this.part = part;
        }

        /** Only a flow that this lane holds back needs a look at its other lanes. */
        void findDemand() {
            demand = flow.rate;
            otherBottleneck = flow.bottleneck;
            if (flow.bottleneck == lane) {
                otherBottleneck = flow.lowestLane(lane);
                demand = otherBottleneck == null ? flow.limit : otherBottleneck.level;
            }
        }
    }

    Flow(long number, int job, int lane, FlowPayload payload) {
        this.number = number;
        this.job = job;
        this.lane = lane;
        this.payload = payload;
        left = payload.size();
    }

    /** The one with the lowest level, if that is below the flow's limit. */
    @Nullable
    SharedLane lowestLane(@Nullable SharedLane except) {
        SharedLane lowest = null;
        double least = limit;
        for (int i = 0; i < uses.size(); i++) {
            SharedLane candidate = uses.get(i).lane;
            if (candidate.level < least && candidate != except) {
                least = candidate.level;
                lowest = candidate;
            }
        }
        return lowest;
    }

    double leftAt(long now) {
        return Math.max(0, left - plannedRate * (double) (now - plannedAt));
    }
}
