package dev.heddle.engine.flit.router;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.engine.LongBatch;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.FlitEngine;
import dev.heddle.engine.flit.FlitRegion;
import dev.heddle.engine.flit.PreparedFlitFabric;
import dev.heddle.engine.flit.state.CandidateBits;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.RegionPartition;
import dev.heddle.engine.host.PacketSource;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import org.junit.jupiter.api.Test;

class VirtualChannelAllocatorTest {
    @Test
    void aHeadWithoutCandidatesWaitsAndDoesNotTakeItsLastOne() {
        ExperimentPlan plan =
                Models.plan(Models.generated(Models.call("mesh", 2), "'routing': 'dimension_order'"), "", "'load': 1");
        FlitFabric fabric = ((PreparedFlitFabric) plan.preparedFabric()).fabric();
        RunState runState = plan.open(10);
        FlitEngine engine = new FlitEngine(fabric, runState, new RegionPartition(fabric, 1, 1));
        FlitRegion region = engine.regions.get(0);
        PacketSource source = runState.hosts().endpoint(0).sources().get(0);
        assertTrue(source.poll(0));
        int packet = region.packets.create(source, 0);
        int anyChannel = CandidateBits.of(ChannelRange.all(2), Hop.PREFERRED, false);
        region.packets.addCandidate(packet, 1, anyChannel);
        region.packets.forgetCandidates(packet);
        VirtualChannelAllocator allocator = region.switches.channelAllocator;
        allocator.waiting.add(Flit.of(packet, 0));
        LongBatch connected = new LongBatch();

        allocator.allocate(connected);
        assertEquals(0, connected.size());

        region.packets.addCandidate(packet, 1, anyChannel);
        allocator.allocate(connected);
        assertEquals(1, connected.size());
    }
}
