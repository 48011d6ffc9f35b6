package dev.heddle.engine.flit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.PacketTable;
import java.util.Map;

/** Looks inside a flit engine that ran with faults, for tests of other packages. */
public final class FlitAudit {
    private FlitAudit() {}

    /** No flit is left, every credit is back, and only dead ports withhold their channels. */
    public static void assertIdle(FlitEngine engine) {
        FabricState state = engine.state;
        FlitFabric fabric = state.fabric();
        PacketTable packets = engine.regions.get(0).packets;
        assertTrue(packets.isEmpty());
        for (int port : fabric.network().linkedPorts().toArray()) {
            for (int number = 0; number < fabric.design().channels(); number++) {
                int channel = port << fabric.design().channelBits() | number;
                assertEquals(fabric.design().buffer(), state.outputs().credits(channel));
                assertEquals(state.outputs().isDown(port), state.outputs().isHeld(channel));
                assertEquals(
                        Map.of(),
                        state.linkTable().isHost(channel)
                                ? Map.of()
                                : state.inputs().contents(channel, packets));
            }
        }
    }
}
