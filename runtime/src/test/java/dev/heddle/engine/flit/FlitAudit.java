package dev.heddle.engine.flit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.PacketTable;
import dev.heddle.engine.flit.state.RegionPartition;

/** Looks inside a flit engine that ran with faults, for tests of other packages. */
public final class FlitAudit {
    private FlitAudit() {}

    /** No flit is left, every credit is back, and only dead ports withhold their channels. */
    public static void assertIdle(FlitEngine engine) {
        FabricState state = engine.state;
        FlitFabric fabric = state.fabric();
        engine.regions.forEach(region -> assertTrue(region.packets.isEmpty()));
        for (int port : fabric.network().linkedPorts().toArray()) {
            for (int number = 0; number < fabric.design().channels(); number++) {
                int channel = port << fabric.design().channelBits() | number;
                assertEquals(fabric.design().buffer(), state.outputs().credits(channel));
                assertEquals(state.outputs().isDown(port), state.outputs().isHeld(channel));
                if (!state.linkTable().isEndpoint(channel)) {
                    assertEquals(PacketTable.NONE, state.inputs().front(channel));
                    assertEquals(0, state.inputs().flits(channel));
                }
            }
        }
    }

    /** An engine for the fabric as a plan has it, divided in the given way whatever its size. */
    public static FlitEngine startDivided(FlitFabric plain, RunState runState, int regions, int threads) {
        FlitFabric fabric = runState.faults().isPresent() ? plain.withRerouteBuffers() : plain;
        return new FlitEngine(fabric, runState, new RegionPartition(fabric, regions, threads));
    }
}
