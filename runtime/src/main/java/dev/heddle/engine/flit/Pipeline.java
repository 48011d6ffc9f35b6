package dev.heddle.engine.flit;

/**
 * The switches' clock. It runs {@code internal} steps per cycle, and says for the current step when each stage ends. As
 * in BookSim, a stage of one cycle takes one step, and a longer one ends in the first step of its last cycle.
 */
final class Pipeline {
    private final SwitchDesign.Delays delays;
    private final double stepsPerCycle;
    private final int allocationDelay;

    /** The current cycle and step. */
    long cycle;

    long step;

    /** The step in which a head that has just come to the front on arrival, or behind a tail, bids for a channel. */
    long routedOnArrival;

    long routedBehindTail;

    /** The step in which a head that wins a channel now first bids for the crossbar. */
    long channelAllocated;

    /** The first cycle in which a flit that wins the crossbar now, and its credit, can be on their links. */
    long flitLeaves;

    long creditLeaves;

    Pipeline(SwitchDesign design) {
        delays = design.delays();
        stepsPerCycle = design.speedups().internal();
        allocationDelay = design.speculative() ? Math.max(delays.channelAllocation(), delays.switchAllocation()) : delays.switchAllocation();
    }

    /** The most steps that any stage lies ahead. */
    int horizon() {
        return (int) Math.ceil((delays.sum() + 2) * stepsPerCycle);
    }

    void beginCycle(long now) {
        cycle = now;
        routedOnArrival = after(step, delays.routing());
    }

    /** Whether the current cycle has another step; if so, readies it. */
    boolean beginStep() {
        if (step == firstStep(cycle + 1)) {
            return false;
        }
        routedBehindTail = after(step + 1, delays.routing());
        channelAllocated = after(step, delays.channelAllocation());
        flitLeaves = cycleOf(after(step, allocationDelay)) + delays.traversal();
        creditLeaves = cycle + delays.switchAllocation();
        return true;
    }

    void endStep() {
        step++;
    }

    /** The first step after a stage that begins in the given one. */
    private long after(long begin, int delay) {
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
