package dev.heddle.engine.flit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;

/** Looks inside a flit engine that ran with faults, for tests of other packages. */
public final class FlitAudit {
    private FlitAudit() {}

    /** No flit is left, every credit is back, and only dead ports withhold their channels. */
    public static void assertIdle(FlitEngine engine, FlitFabric plain) {
        FlitFabric fabric = plain.withSidings();
        assertTrue(engine.packets.isEmpty());
        for (int port : fabric.network().linkedPorts().toArray()) {
            for (int number = 0; number < fabric.design().channels(); number++) {
                int channel = port << fabric.design().channelBits() | number;
                assertEquals(fabric.design().buffer(), engine.outputs.credits(channel));
                assertEquals(engine.outputs.isDown(port), engine.outputs.isHeld(channel));
                assertEquals(
                        Map.of(), engine.links.isHost(channel) ? Map.of() : engine.switches.inputs.contents(channel));
            }
        }
    }
}
