package dev.heddle.engine.flit;

import org.jspecify.annotations.Nullable;

/**
 * The switches' clock. It runs {@code internal} steps per cycle, and says when each stage ends. As in BookSim, a stage
 * of one cycle takes one step, and a longer one ends in the first step of its last cycle.
 */
final class Pipeline {
    /** The current step. */
    long step;

    /** The step in which a head that wins a channel now first bids for the crossbar. */
    long channelAllocated;

    /** The first cycle in which the credit for a flit that wins the crossbar now can be on its link. */
    long creditLeaves;

    private final SwitchDesign.Delays delays;
    private final double stepsPerCycle;
    private final int allocationDelay;
    private final @Nullable StageBatches routingBatches;
    private final @Nullable StageBatches traversalBatches;

    private long cycle;

    // What the methods of the same names give in this step if their stage is pipelined.
    private long routedOnArrival;
    private long routedBehindTail;
    private long flitLeaves;

    Pipeline(FlitFabric fabric) {
        SwitchDesign design = fabric.design();
        delays = design.delays();
        stepsPerCycle = design.speedups().internal();
        allocationDelay = design.speculative()
                ? Math.max(delays.channelAllocation(), delays.switchAllocation())
                : delays.switchAllocation();
        routingBatches = delays.isBatched(delays.routing()) ? new StageBatches(fabric, this, delays.routing()) : null;
        traversalBatches =
                delays.isBatched(delays.traversal()) ? new StageBatches(fabric, this, delays.traversal()) : null;
    }

    /** The most steps that any stage lies ahead. */
    int horizon() {
        return (int) Math.ceil(delays.horizon() * stepsPerCycle);
    }

    void beginCycle(long now) {
        cycle = now;
        step = firstStep(now);
        routedOnArrival = after(step, delays.routing());
    }

    /** Whether the current cycle has another step; if so, readies it. */
    boolean beginStep() {
        if (step == firstStep(cycle + 1)) {
            return false;
        }
        routedBehindTail = after(step + 1, delays.routing());
        channelAllocated = after(step, delays.channelAllocation());
        flitLeaves = leaving(after(step, allocationDelay));
        creditLeaves = cycle + delays.switchAllocation();
        return true;
    }

    void endStep() {
        step++;
    }

    /** The step in which a head that has arrived at an idle channel bids for an output channel. */
    long routedOnArrival(int channel) {
        return routingBatches == null ? routedOnArrival : after(routingBatches.start(channel, step), delays.routing());
    }

    /** The same for a head whose way a tail has just cleared. */
    long routedBehindTail(int channel) {
        return routingBatches == null
                ? routedBehindTail
                : after(routingBatches.start(channel, step + 1), delays.routing());
    }

    /** The first cycle in which a flit that wins the crossbar now can be on its link. */
    long flitLeaves(int channel) {
        return traversalBatches == null
                ? flitLeaves
                : leaving(traversalBatches.start(channel, after(step, allocationDelay)));
    }

    private long leaving(long traversalStart) {
        return cycleOf(traversalStart) + delays.traversal();
    }

    /** The first step after a stage that begins in the given one. */
    long after(long begin, int delay) {
        return delay <= 1 ? begin + delay : firstStep(cycleOf(begin) + delay - 1) + 1;
    }

    private long firstStep(long ofCycle) {
        return (long) ((double) ofCycle * stepsPerCycle);
    }

    private long cycleOf(long laterStep) {
        long found = cycle;
        while (firstStep(found + 1) <= laterStep) {
            found++;
        }
        return found;
    }
}
