package dev.heddle.engine.flit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.engine.LongBatch;
import dev.heddle.engine.RunState;
import dev.heddle.engine.flit.state.FabricState;
import dev.heddle.engine.flit.state.Flit;
import dev.heddle.engine.flit.state.FlitFabric;
import dev.heddle.engine.flit.state.LinkTable;
import dev.heddle.engine.flit.state.RegionPartition;
import dev.heddle.engine.host.HostLayer;
import dev.heddle.metric.MetricValues;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.value.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Watches every link of random fabrics under heavy traffic, cycle by cycle. */
class ConservationTest {
    private static final int SENDING_CYCLES = 150;
    private static final int DRAIN_LIMIT = 50_000;

    @Property(tries = 150, seed = "2")
    void noFlitIsLostDuplicatedOrReorderedAndCreditsAreConserved(@ForAll long seed) {
        RandomFabrics draw = new RandomFabrics(seed);
        int channels = draw.between(1, 5);
        String stop = ", 'stop': '" + SENDING_CYCLES + " cycles'";
        ExperimentPlan plan = Models.plan(
                draw.fabric(channels, false, draw.hardware(channels)),
                "'warmup': '0 cycles', 'measure': '" + SENDING_CYCLES + " cycles'",
                "'load': 0." + draw.between(1, 7) + ", 'packet': ['1 flit', '" + draw.between(2, 9) + " flits']" + stop,
                "'load': 0.1, 'pattern': 'tornado', 'packet': '3 flits'" + stop);
        RunState runState = plan.open(DRAIN_LIMIT);
        HostLayer sources = runState.hosts();
        FlitFabric fabric = ((PreparedFlitFabric) plan.preparedFabric()).fabric();
        FlitEngine engine = new FlitEngine(fabric, runState, new RegionPartition(fabric, 1, 1));
        Watcher watcher = new Watcher(engine.state, engine.regions.get(0));

        int now = 0;
        while (now < SENDING_CYCLES || !sources.isSettled()) {
            watcher.seeArrivals(now);
            engine.advanceTo(++now);
            if (now % 16 == 0) {
                watcher.auditCredits();
                assertEquals(List.of(), engine.findDeadlock());
            }
            assertTrue(now < DRAIN_LIMIT, "the fabric drains once its sources stop");
        }

        sources.close(now);
        engine.countLeftOver();
        MetricValues counted = new MetricValues();
        new TrafficMetrics(sources.trafficCounters(), 1, 1, true, Clock.CYCLES).report("", counted);
        assertEquals(Map.of(), watcher.underWay, "every packet that entered came out whole");
        assertEquals(OptionalDouble.of(watcher.delivered), counted.value("packets.created"));
        assertEquals(OptionalDouble.of(watcher.delivered), counted.value("packets.delivered"));
        assertEquals(OptionalDouble.of(0), counted.value("packets.in_flight"));
    }

    /** Follows flits by what the links carry, with its own books. */
    private static final class Watcher {
        private final FlitFabric fabric;
        private final FabricState state;
        private final FlitRegion region;
        /** For each packet, the flits seen on each channel of its path so far, in the order of the path. */
        private final Map<Integer, LinkedHashMap<Integer, Integer>> underWay = new HashMap<>();

        private final Map<Integer, Integer> unfinishedOnChannel = new HashMap<>();
        private int delivered;

        Watcher(FabricState state, FlitRegion region) {
            this.fabric = state.fabric();
            this.state = state;
            this.region = region;
        }

        void seeArrivals(long now) {
            Set<Integer> busyPorts = new HashSet<>();
            Stream.of(LinkTable.HOST, LinkTable.WITHIN)
                    .flatMapToLong(lane -> region.links.flits.at(now, lane).stream())
                    .forEach(flit -> {
                        assertTrue(
                                busyPorts.add(state.linkTable().port(Flit.channel(flit))),
                                "a link carries one flit per cycle");
                        see(flit);
                    });
        }

        private void see(long flit) {
            int channel = Flit.channel(flit);
            int packet = Flit.packet(flit);
            assertEquals(
                    packet,
                    unfinishedOnChannel.computeIfAbsent(channel, idle -> packet),
                    "packets do not interleave on a channel");
            LinkedHashMap<Integer, Integer> path = underWay.computeIfAbsent(packet, unseen -> new LinkedHashMap<>());
            int seen = path.merge(channel, 1, Integer::sum);
            int size = region.packets.size(packet);
            assertEquals(seen == 1, Flit.head(flit) == 1);
            assertEquals(seen == size, Flit.tail(flit) == 1);
            int upstream = size;
            for (int flits : path.values()) {
                assertTrue(flits <= upstream, "a flit passes the links of its path in order, once each");
                upstream = flits;
            }
            if (seen == size) {
                unfinishedOnChannel.remove(channel);
            }
            if (seen == size && state.linkTable().isEndpoint(channel)) {
                assertEquals(
                        fabric.network().endpointPort(region.packets.destination(packet)),
                        channel >> fabric.design().channelBits());
                underWay.remove(packet);
                delivered++;
            }
        }

        void auditCredits() {
            int[] onLink = new int[fabric.channels()];
            region.links
                    .flits
                    .pending()
                    .flatMapToLong(LongBatch::stream)
                    .forEach(flit -> onLink[state.linkTable().across(Flit.channel(flit))]++);
            region.links
                    .credits
                    .pending()
                    .flatMapToLong(LongBatch::stream)
                    .forEach(credit -> onLink[Flit.channel(credit)]++);
            for (int output = 0; output < onLink.length; output++) {
                int input = state.linkTable().across(output);
                int buffered =
                        state.linkTable().isEndpoint(input) ? 0 : state.inputs().flits(input);
                assertEquals(fabric.design().buffer(), state.outputs().credits(output) + onLink[output] + buffered);
            }
        }
    }
}
