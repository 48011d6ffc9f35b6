package dev.heddle.engine.flit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.RandomFabrics;
import dev.heddle.engine.IntList;
import dev.heddle.engine.Scenario;
import dev.heddle.metric.Clock;
import dev.heddle.metric.Readings;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.traffic.Sources;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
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
        Scenario scenario = plan.open(DRAIN_LIMIT);
        Sources sources = scenario.sources();
        FlitEngine engine = new FlitEngine((FlitFabric) plan.carrier(), scenario);
        Watcher watcher = new Watcher((FlitFabric) plan.carrier(), engine);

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
        Readings counted = new Readings();
        new TrafficMetrics(sources.tallies(), 1, 1, true, Clock.CYCLES).report("", counted);
        assertEquals(Map.of(), watcher.underWay, "every packet that entered came out whole");
        assertEquals(OptionalDouble.of(watcher.delivered), counted.value("packets.created"));
        assertEquals(OptionalDouble.of(watcher.delivered), counted.value("packets.delivered"));
        assertEquals(OptionalDouble.of(0), counted.value("packets.in_flight"));
    }

    /** Follows flits by what the links carry, with its own books. */
    private static final class Watcher {
        private final FlitFabric fabric;
        private final FlitEngine engine;
        /** For each packet, the flits seen on each channel of its path so far, in the order of the path. */
        private final Map<Integer, LinkedHashMap<Integer, Integer>> underWay = new HashMap<>();

        private final Map<Integer, Integer> unfinishedOnChannel = new HashMap<>();
        private int delivered;

        Watcher(FlitFabric fabric, FlitEngine engine) {
            this.fabric = fabric;
            this.engine = engine;
        }

        void seeArrivals(long now) {
            Set<Integer> busyPorts = new HashSet<>();
            for (IntList flits : List.of(engine.links.toHosts.at(now), engine.links.toSwitches.at(now))) {
                for (int i = 0; i < flits.size(); i += 2) {
                    assertTrue(
                            busyPorts.add(flits.get(i) >> fabric.design().channelBits()),
                            "a link carries one flit per cycle");
                    see(flits.get(i), flits.get(i + 1));
                }
            }
        }

        private void see(int channel, int packet) {
            assertEquals(
                    packet,
                    unfinishedOnChannel.computeIfAbsent(channel, idle -> packet),
                    "packets do not interleave on a channel");
            LinkedHashMap<Integer, Integer> path = underWay.computeIfAbsent(packet, unseen -> new LinkedHashMap<>());
            int seen = path.merge(channel, 1, Integer::sum);
            int size = engine.packets.size(packet);
            int upstream = size;
            for (int flits : path.values()) {
                assertTrue(flits <= upstream, "a flit passes the links of its path in order, once each");
                upstream = flits;
            }
            if (seen == size) {
                unfinishedOnChannel.remove(channel);
            }
            if (seen == size && engine.links.isHost(channel)) {
                assertEquals(
                        fabric.network().hostPort(engine.packets.destination(packet)),
                        channel >> fabric.design().channelBits());
                underWay.remove(packet);
                delivered++;
            }
        }

        void auditCredits() {
            int[] onLink = new int[fabric.channels()];
            Stream.concat(engine.links.toSwitches.pending(), engine.links.toHosts.pending())
                    .forEach(flits -> IntStream.range(0, flits.size() / 2)
                            .forEach(i -> onLink[engine.links.across(flits.get(2 * i))]++));
            engine.links
                    .credits
                    .pending()
                    .forEach(credits -> IntStream.range(0, credits.size()).forEach(i -> onLink[credits.get(i)]++));
            for (int output = 0; output < onLink.length; output++) {
                int input = engine.links.across(output);
                int buffered = engine.links.isHost(input) ? 0 : engine.switches.inputs.flits(input);
                assertTrue(engine.outputs.credits(output) >= 0);
                assertEquals(fabric.design().buffer(), engine.outputs.credits(output) + onLink[output] + buffered);
            }
        }
    }
}
