package dev.heddle.engine.flit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.engine.Scenario;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.routing.ChannelRange;
import dev.heddle.routing.Hop;
import dev.heddle.traffic.Source;
import org.junit.jupiter.api.Test;

class ChannelAllocatorTest {
    @Test
    void aHeadWithoutCandidatesWaitsAndDoesNotTakeItsLastOne() {
        ExperimentPlan plan =
                Models.plan(Models.generated(Models.call("mesh", 2), "'routing': 'dimension_order'"), "", "'load': 1");
        FlitFabric fabric = (FlitFabric) plan.carrier();
        Scenario scenario = plan.open(10);
        FlitEngine engine = new FlitEngine(fabric, scenario, new Partition(fabric, 1, 1));
        Region region = engine.regions.get(0);
        Source source = scenario.sources().at(0).get(0);
        assertTrue(source.poll(0));
        int packet = region.packets.create(source, 0);
        int anyChannel = Terms.of(ChannelRange.all(2), Hop.PREFERRED, false);
        region.packets.addCandidate(packet, 1, anyChannel);
        region.packets.forgetCandidates(packet);
        ChannelAllocator allocator = region.switches.channelAllocator;
        allocator.waiting.add(Flit.of(packet, 0));
        Batch connected = new Batch();

        allocator.allocate(connected);
        assertEquals(0, connected.size());

        region.packets.addCandidate(packet, 1, anyChannel);
        allocator.allocate(connected);
        assertEquals(1, connected.size());
    }
}
