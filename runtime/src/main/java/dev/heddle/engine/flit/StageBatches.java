package dev.heddle.engine.flit;

import dev.heddle.topology.Network;

/**
 * A stage that is not pipelined, at every switch. BookSim's routing and traversal are such stages: all that is waiting
 * starts together, and what comes later waits until that batch is through.
 */
final class StageBatches {
    private final Network network;
    private final int channelBits;
    private final Pipeline pipeline;
    private final int delay;

    /** By switch, the steps in which its latest batch starts and after which it is through. */
    private final long[] starts;

    private final long[] ends;

    StageBatches(FlitFabric fabric, Pipeline pipeline, int delay) {
        this.network = fabric.network();
        this.channelBits = fabric.design().channelBits();
        this.pipeline = pipeline;
        this.delay = delay;
        starts = new long[network.switches()];
        ends = new long[network.switches()];
    }

    /** The step in which the stage takes up an input channel that is ready in the given one. That never falls. */
    long start(int channel, long ready) {
        int switchId = network.switchOf(channel >> channelBits);
        if (ready > starts[switchId]) {
            starts[switchId] = Math.max(ready, ends[switchId]);
            ends[switchId] = pipeline.after(starts[switchId], delay);
        }
        return starts[switchId];
    }
}
