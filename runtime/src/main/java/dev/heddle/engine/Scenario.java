package dev.heddle.engine;

import dev.heddle.fault.FaultRun;
import dev.heddle.metric.Journey;
import dev.heddle.metric.Timeline;
import dev.heddle.metric.Window;
import dev.heddle.throttle.Gate;
import dev.heddle.throttle.Sensors;
import dev.heddle.throttle.Throttling;
import dev.heddle.traffic.Sources;
import java.util.Optional;

/** What one run puts on its engine. */
public record Scenario(
        Sources sources, Window window, Timeline timeline, Optional<FaultRun> faults, Optional<Throttling> throttling) {

    /** Whether faults or throttles look into the fabric while it runs. */
    public boolean isWatched() {
        return faults.isPresent() || throttling.isPresent();
    }

    /** For one lane of a host; empty if nothing throttles it. */
    public Optional<Gate> gate(int host, int lane, Sensors sensors) {
        return throttling.flatMap(shared -> shared.gate(host, lane, sensors));
    }

    /** Lets a packet's throttle, if it has one, hear of its arrival. */
    public void acknowledge(Journey journey, int lane, long time) {
        if (throttling.isPresent()) {
            throttling.get().delivered(journey, lane, time);
        }
    }
}
