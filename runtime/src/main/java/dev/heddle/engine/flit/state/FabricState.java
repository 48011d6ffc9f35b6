package dev.heddle.engine.flit.state;

import dev.heddle.engine.RunState;
import dev.heddle.throttle.PortCounters;
import java.util.function.IntUnaryOperator;

/** The tables of all ports and channels in one run. Regions share them, and each writes only the rows of its own. */
public record FabricState(
        FlitFabric fabric,
        RegionPartition partition,
        InputBuffers inputs,
        OutputChannels outputs,
        LinkTable linkTable) {
    public FabricState(FlitFabric fabric, RegionPartition partition, RunState runState) {
        this(
                fabric,
                partition,
                new InputBuffers(fabric),
                new OutputChannels(fabric),
                new LinkTable(fabric, runState, partition));
    }

    /** The counters of the ports, by the numbers that these have without reroute buffers. */
    public PortCounters portCounters(RunState runState) {
        IntUnaryOperator inEngine = runState.faults()
                .<IntUnaryOperator>map(faults -> faults.schedule().network()::widened)
                .orElse(port -> port);
        return new FlitPortCounters(inEngine, outputs);
    }
}
