package dev.heddle.engine.host;

import dev.heddle.throttle.CongestionIndices;

/** A source under congestion control. Its front packet, and so all behind it, waits until the delay for its destination is over. */
final class PacedSource extends PacketSource {
    private final PacketSource source;
    private final CongestionIndices indices;
    private final ThrottleGates gates;

    /** When the front packet may go, if the last {@link #poll} held it back. */
    private long heldUntil;

    PacedSource(PacketSource source, CongestionIndices indices, ThrottleGates gates) {
        super(source);
        this.source = source;
        this.indices = indices;
        this.gates = gates;
    }

    @Override
    public boolean poll(long now) {
        if (!source.poll(now)) {
            return false;
        }
        heldUntil = indices.nextStart(source.destination());
        if (heldUntil > now) {
            gates.countHold(endpoint, now, heldUntil);
        }
        return heldUntil <= now;
    }

    @Override
    public long readyAt() {
        return Math.max(heldUntil, source.readyAt());
    }

    @Override
    public int destination() {
        return source.destination();
    }

    @Override
    public int size() {
        return source.size();
    }

    @Override
    public int message() {
        return source.message();
    }

    @Override
    public long take(long now) {
        indices.start(destination(), size() / gates.sourceContext.capacity(endpoint), now);
        return source.take(now);
    }

    @Override
    void dropAll(long now) {
        source.dropAll(now);
    }
}
