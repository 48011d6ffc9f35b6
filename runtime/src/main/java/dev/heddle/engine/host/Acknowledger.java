package dev.heddle.engine.host;

import dev.heddle.workload.traffic.Delivery;
import org.apache.commons.rng.UniformRandomProvider;
import dev.heddle.throttle.SelfTuningThrottle;
import dev.heddle.throttle.QueueingTelemetry;
/** Decides which of the packets that reach a host it acknowledges, and what it tells their source. */
final class Acknowledger {
    static final long SILENT = -1;

    private final QueueingTelemetry ownLink = new QueueingTelemetry(1);
    private final ThrottleGates gates;
    private final UniformRandomProvider random;
    private long sent;

    Acknowledger(ThrottleGates gates, UniformRandomProvider random) {
        this.gates = gates;
        this.random = random;
    }

    /** The packet's end has arrived at the given time. Returns the ticks of queueing to report, or {@link #SILENT}. */
    long answer(Delivery delivery, long time) {
        double packetTime = delivery.size / gates.sourceContext.capacity(delivery.source);
        long own = Math.max(0, time - delivery.injected - delivery.fixedDelay - Math.round(packetTime));
        long queueing = Math.max(ownLink.report(0, own), delivery.linkQueueing);
        if (Boolean.getBoolean("own")) queueing = own;
        if (Boolean.getBoolean("maxown")) queueing = Math.max(own, queueing);
        if (random.nextDouble() >= SelfTuningThrottle.chanceOfAcknowledgement(queueing, gates.scale, packetTime, delivery.size, gates.flits(delivery.size))) {
            return SILENT;
        }
        sent++;
        return queueing;
    }

    long sent() {
        return sent;
    }
}
