package dev.heddle.engine.flit.state;

import dev.heddle.topology.Network;

/**
 * A stage that is not pipelined, at a region's switches. BookSim's routing and traversal are such stages: all that is waiting
 * starts together, and what comes later waits until that batch is through.
 */
final class UnpipelinedStage {
    private final Network network;
    private final int channelBits;
    private final int firstPort;
    private final PipelineTiming pipeline;
    private final int delay;

    /** By a switch's first port in the region, the steps in which its latest batch starts and after which it is through. */
    private final long[] starts;

    private final long[] ends;

    UnpipelinedStage(FabricState state, int region, PipelineTiming pipeline, int delay) {
        this.network = state.fabric().network();
        this.channelBits = state.fabric().design().channelBits();
        this.firstPort = state.partition().firstPort(region);
        this.pipeline = pipeline;
        this.delay = delay;
        starts = new long[state.partition().switchPorts(region)];
        ends = new long[starts.length];
    }

    /** The step in which the stage takes up an input channel that is ready in the given one. That never falls. */
    long start(int channel, long ready) {
        int at = network.port(network.switchOf(channel >> channelBits), 0) - firstPort;
        if (ready > starts[at]) {
            starts[at] = Math.max(ready, ends[at]);
            ends[at] = pipeline.after(starts[at], delay);
        }
        return starts[at];
    }
}
