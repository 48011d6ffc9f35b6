package dev.heddle.engine.packet;

import dev.heddle.throttle.PortCounters;

/** The counters of the packet engine's ports. */
record PacketPortCounters(PacketEngine engine) implements PortCounters {
    @Override
    public boolean isUp(int port) {
        return !engine.ports[port].isDown();
    }

    @Override
    public long forwarded(int port) {
        return engine.ports[port].blocksSent;
    }

    @Override
    public double occupancy(int port, int lane) {
        return engine.ports[port].occupancy(lane);
    }
}
