package dev.heddle.engine.packet;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.heddle.engine.Engine;

/** Looks inside a packet engine, for tests of other packages. */
public final class PacketAudit {
    private PacketAudit() {}

    /** No packet is left, and every credit is back. */
    public static void assertIdle(Engine engine, long now) {
        PacketEngine packets = (PacketEngine) engine;
        assertEquals(0, packets.pool.live().count());
        for (OutputPort port : packets.ports) {
            port.credits.collect(now);
            assertEquals(0, port.congestion());
        }
    }
}
