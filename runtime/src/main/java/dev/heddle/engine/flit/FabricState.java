package dev.heddle.engine.flit;

import dev.heddle.engine.Scenario;
import dev.heddle.throttle.Sensors;
import java.util.function.IntUnaryOperator;

/** The tables of all ports and channels in one run. Regions share them, and each writes only the rows of its own. */
record FabricState(FlitFabric fabric, Partition partition, InputBuffers inputs, OutputChannels outputs, Wires wires) {
    FabricState(FlitFabric fabric, Partition partition, Scenario scenario) {
        this(
                fabric,
                partition,
                new InputBuffers(fabric),
                new OutputChannels(fabric),
                new Wires(fabric, scenario, partition));
    }

    /** The counters of the ports, by the numbers that these have without sidings. */
    Sensors sensors(Scenario scenario) {
        IntUnaryOperator inEngine = scenario.faults()
                .<IntUnaryOperator>map(faults -> faults.schedule().network()::widened)
                .orElse(port -> port);
        return new FlitSensors(inEngine, outputs);
    }
}
