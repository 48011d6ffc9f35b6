package dev.heddle.engine;

import dev.heddle.engine.host.SourceQueues;
import dev.heddle.engine.host.ThrottleGate;
import dev.heddle.engine.host.ThrottleGates;
import dev.heddle.fault.FaultInjector;
import dev.heddle.metric.IntervalCounters;
import dev.heddle.throttle.PortCounters;
import dev.heddle.value.MeasurementWindow;
import java.util.Optional;

/** What one run puts on its engine. */
public record RunState(
        SourceQueues sources,
        MeasurementWindow window,
        IntervalCounters timeline,
        Optional<FaultInjector> faults,
        Optional<ThrottleGates> throttleGates) {

    /** For one lane of a host; empty if nothing throttles it. */
    public Optional<ThrottleGate> gate(int host, int lane, PortCounters portCounters) {
        return throttleGates.flatMap(shared -> shared.gate(host, lane, portCounters));
    }

    /** Present if destinations acknowledge packets. */
    public Optional<ThrottleGates> acknowledgingGates() {
        return throttleGates.filter(ThrottleGates::needsAcknowledgements);
    }
}
