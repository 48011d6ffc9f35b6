package dev.heddle.engine.host;

import dev.heddle.throttle.CongestionIndices;
import dev.heddle.throttle.FabricScale;
import dev.heddle.throttle.HostSignals;
import dev.heddle.throttle.SwitchLoadMonitor;
import dev.heddle.throttle.Throttle;
import dev.heddle.workload.traffic.ArrivalProcess;
import dev.heddle.workload.traffic.Delivery;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** Puts a throttle between a host and the fabric. Sizes are in flits, or bytes on the wire. */
public final class ThrottleGate implements HostSignals {

    private final ThrottleGates throttleGates;
    private final Throttle throttle;
    private final int endpoint;
    private final int lane;
    private final SwitchLoadMonitor monitor;
    private final UniformRandomProvider random;

    private final @Nullable CongestionIndices indices;
    private long closedUntil;
    /** Whether the next packet has been let go, and waits only for the fabric. */
    private boolean released;

    private long now;
    private int size;

    ThrottleGate(
            ThrottleGates throttleGates,
            Throttle throttle,
            int endpoint,
            int lane,
            SwitchLoadMonitor monitor,
            UniformRandomProvider random) {
        this.throttleGates = throttleGates;
        this.throttle = throttle;
        this.endpoint = endpoint;
        this.lane = lane;
        this.monitor = monitor;
        this.random = random;
        indices = throttleGates
                .congestionControl()
                .map(control -> new CongestionIndices(control, throttleGates.cctiTimer))
                .orElse(null);
    }

    /** A source of its lane, as the engine must take packets from it. */
    public PacketSource pace(PacketSource source) {
        return indices == null ? source : new PacedSource(source, indices, throttleGates);
    }

    /** Whether a packet that is ready may start. If not, ask again at {@link #closedUntil}. */
    public boolean letsPass(long time, int packetSize) {
        if (!released && time >= closedUntil) {
            now = time;
            size = packetSize;

            closedUntil = time + throttle.hold(this);
            released = closedUntil == time;
        }
        if (!released) {
            throttleGates.countHold(endpoint, time, closedUntil);
        }
        return released;
    }

    public long closedUntil() {
        return closedUntil;
    }

    /** A packet has entered the fabric, its end at the given time, after being blocked for so long. Several traffics may have started one together, and their pauses add up. */
    public void entered(long end, int packetSize, long blocked) {
        now = end;
        size = packetSize;
        released = false;
        closedUntil = Math.min(ArrivalProcess.NEVER, Math.max(closedUntil, end) + throttle.pause(blocked, this));
    }

    void acknowledge(Delivery acknowledgement) {
        now = acknowledgement.arrived;
        throttle.acknowledge(acknowledgement.slowestDrain, this);
        if (indices != null) {
            indices.notified(acknowledgement.source, now);
        }
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public double packetTime() {
        return size / throttleGates.sourceContext.capacity(endpoint);
    }

    @Override
    public int packetFlits() {
        return throttleGates.flits(size);
    }

    @Override
    public int packetSize() {
        return size;
    }

    @Override
    public FabricScale fabric() {
        return throttleGates.scale;
    }

    @Override
    public boolean seesUniformTraffic() {
        return monitor.isUniform(packetFlits());
    }

    @Override
    public int faultsHeard() {
        return throttleGates.faultsHeard(endpoint);
    }

    @Override
    public double congestion() {
        return monitor.congestion(lane);
    }

    @Override
    public UniformRandomProvider random() {
        return random;
    }

    long drainTime() {
        return throttle.drainTime();
    }
}
