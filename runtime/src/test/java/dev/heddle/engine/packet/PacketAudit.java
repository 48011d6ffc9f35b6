package dev.heddle.engine.packet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.engine.Engine;
import dev.heddle.engine.RunState;
import dev.heddle.engine.packet.port.BorrowedLanes;
import dev.heddle.engine.packet.port.BorrowingListener;
import dev.heddle.engine.packet.state.SwitchPartition;
import java.util.Map;

/** Looks inside a packet engine, for tests of other packages. */
public final class PacketAudit {
    private PacketAudit() {}

    /** No packet is left, every credit is back or on its way, and no lane is on loan. */
    public static void assertIdle(Engine engine) {
        PacketEngine packets = (PacketEngine) engine;
        packets.regions.forEach(
                region -> assertEquals(0, region.state.packets().live().count()));
        packets.subnet.hardware.network().linkedPorts().forEach(port -> {
            PacketRegion region = packets.regionOfPort(port);
            int returning = region.credits.underWay().entrySet().stream()
                    .filter(credit -> credit.getKey().port() == port)
                    .mapToInt(Map.Entry::getValue)
                    .sum();
            assertEquals(returning, packets.subnet.ports.congestion(port));
            BorrowedLanes borrowed = region.borrowing.at(port);
            assertTrue(borrowed == null || returning > 0 || !borrowed.anyOnLoan());
        });
    }

    /** An engine that is divided in the given way, whatever its size. */
    public static PacketEngine startDivided(PacketFabric fabric, RunState runState, int regions, int threads) {
        return new PacketEngine(
                fabric,
                runState,
                new SwitchPartition(fabric.network(), regions, threads),
                fabric.shortcuts(runState),
                new BorrowingListener() {});
    }
}
