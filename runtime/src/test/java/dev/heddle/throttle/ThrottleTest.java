package dev.heddle.throttle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.Subnets;
import dev.heddle.run.RunOutcome;
import dev.heddle.value.RandomStreams;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThrottleTest {
    /** The load at which uniform traffic fills the middle links of an 8x8 mesh. */
    private static final double MESH_BISECTION = 0.5;

    /** A host with packets of 16 flits, beside an idle switch. */
    private record Still(boolean seesUniformTraffic, int faultsHeard, UniformRandomProvider random)
            implements HostSignals {
        @Override
        public long now() {
            return 0;
        }

        @Override
        public double packetTime() {
            return 16;
        }

        @Override
        public int packetFlits() {
            return 16;
        }

        @Override
        public int packetSize() {
            return 16;
        }

        @Override
        public FabricScale fabric() {
            return new FabricScale(9, 5, 1024, 256, 8, 8);
        }

        @Override
        public double congestion() {
            return 0;
        }
    }

    @ParameterizedTest
    @CsvSource({"32, false, 3, 0", "33, false, 0, 100", "33, false, 3, 130", "33, true, 3, 100"})
    void faultFollowingPausesLongerForEachFaultOnlyUnderUnevenTraffic(
            long blocked, boolean uniform, int faults, long pause) {
        Throttle throttle = new FaultFollowingThrottle(
                new ThrottleDuration(2, true)::ticks,
                new ThrottleDuration(100, false)::ticks,
                new ThrottleDuration(10, false)::ticks);
        assertEquals(pause, throttle.pause(blocked, new Still(uniform, faults, RandomStreams.of(1))));
    }

    @ParameterizedTest
    @CsvSource({"20, true, 0", "20, false, 48", "40, true, 48"})
    void probabilisticWaitsAreGeometricPastThePatternsThreshold(long blocked, boolean uniform, double mean) {
        Throttle throttle = new ProbabilisticThrottle(
                new ThrottleDuration(2, true)::ticks, new ThrottleDuration(1, true)::ticks, Optional.of(0.25));
        HostSignals host = new Still(uniform, 0, RandomStreams.of(1));
        assertEquals(
                mean,
                IntStream.range(0, 4000)
                        .mapToLong(i -> throttle.pause(blocked, host))
                        .average()
                        .orElseThrow(),
                1);
    }

    @ParameterizedTest
    @CsvSource({"2000, 1500, true, true", "2000, 500, true, false", "2000, 0, false, true", "200, 0, true, true"})
    void aPatternIsUnevenOnceAFullSampleOfLiveLinksSaysSo(long most, long fewest, boolean bothUp, boolean uniform) {
        PortCounters portCounters = new PortCounters() {
            @Override
            public boolean isUp(int port) {
                return port == 0 || bothUp;
            }

            @Override
            public long forwarded(int port) {
                return port == 0 ? most : fewest;
            }

            @Override
            public double occupancy(int port, int lane) {
                return 0;
            }
        };
        assertEquals(uniform, new SwitchLoadMonitor(new int[] {0, 1}, portCounters).isUniform(16));
    }

    /** A torus whose adaptive channels lock at overload, unless some are kept in reserve. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "'switches': {'channels': 4} | 'warmup': '2000 cycles', 'measure': '2000 cycles' | 'packet': '4 flits'",
                "'standard': {'$call': 'infiniband', 'speed': 'EDR'} | 'warmup': '150 us', 'measure': '100 us' | 'packet': '4 KiB'"
            })
    void theReserveKeepsThroughputUpAtOverload(String hardware, String window, String packet) {
        Function<Boolean, Double> accepted = reserve -> Models.metric(
                Models.run(
                        Models.generated(
                                Models.call("mesh", 8, 8),
                                hardware + ", 'routing': {'$call': 'fault_tolerant', 'reserve': " + reserve + "}"),
                        window,
                        "'load': 1, " + packet),
                "accepted");
        double withReserve = accepted.apply(true);
        assertTrue(
                withReserve > 0.6 * MESH_BISECTION && withReserve > 1.3 * accepted.apply(false),
                () -> withReserve + " against " + accepted.apply(false));
    }

    /** Seven hosts in a row send to an eighth. Each switch gives its own host half of its link, so the last gets 1/64. */
    private static RunOutcome parkingLot(boolean infiniBand, String throttle, double load) {
        return Models.run(
                Models.generated(
                        Models.call("mesh", 8),
                        infiniBand ? Subnets.standard("'speed': 'EDR'") : "'switches': {'channels': 4}"),
                "'throttle': '" + throttle + "', "
                        + (infiniBand
                                ? "'warmup': '2 ms', 'measure': '2 ms'"
                                : "'warmup': '10000 cycles', 'measure': '10000 cycles'"),
                "'load': " + load + ", 'from': [1, 2, 3, 4, 5, 6, 7], 'pattern': " + Models.call("hotspot", 0)
                        + (infiniBand ? "" : ", 'packet': '4 flits'"));
    }

    private static double slowestShare(RunOutcome outcome) {
        return Models.metric(outcome, "sources.accepted.min") / Models.metric(outcome, "sources.accepted.mean");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void selfTuningFeedsTheStarvedSourcesOfAParkingLot(boolean infiniBand) {
        RunOutcome free = parkingLot(infiniBand, "none", 0.8);
        RunOutcome held = parkingLot(infiniBand, "self_tuning", 0.8);
        assertEquals(7.0 / 64, slowestShare(free), 0.02);
        assertTrue(slowestShare(held) > 0.25, () -> "the slowest source gets " + slowestShare(held));
        assertTrue(Models.metric(held, "accepted") > 0.9 * Models.metric(free, "accepted"));
    }

    /** No data flows away from the hot spot, so only acknowledgements can use those links. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void acknowledgementsTakeLinkTimeAndCountAsNoTraffic(boolean infiniBand) {
        RunOutcome held = parkingLot(infiniBand, "self_tuning", 0.8);
        assertTrue(Models.metric(held, "acknowledgements") > 0);
        assertTrue(
                hotSpotSending(held) > 0 && hotSpotSending(held) < 0.04,
                () -> "its link is busy for " + hotSpotSending(held));
        assertEquals(0, hotSpotSending(parkingLot(infiniBand, "fault_following", 0.8)));
        assertEquals(
                Models.metric(held, "packets.created"),
                Models.metric(held, "packets.delivered") + Models.metric(held, "packets.in_flight"));
    }

    private static double hotSpotSending(RunOutcome outcome) {
        return ((RunOutcome.OfExperiment) outcome.details())
                .links().toJson().properties().stream()
                        .filter(link -> link.getKey().startsWith("host[0]"))
                        .mapToDouble(link -> link.getValue().asDouble())
                        .sum();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void belowSaturationSelfTuningSendsNothingAndDelaysNothing(boolean infiniBand) {
        RunOutcome held = parkingLot(infiniBand, "self_tuning", 0.05);
        assertEquals(0, Models.metric(held, "acknowledgements"));
        double free = Models.metric(parkingLot(infiniBand, "none", 0.05), "latency.mean");
        assertEquals(free, Models.metric(held, "latency.mean"), 0.01 * free);
    }

    @ParameterizedTest
    @ValueSource(strings = {"probabilistic", "fault_following"})
    void thePapersThrottlesMoveAnIncastsWaitToItsSources(String throttle) {
        RunOutcome free = parkingLot(true, "none", 0.8);
        RunOutcome held = parkingLot(true, throttle, 0.8);
        assertTrue(Models.metric(held, "network_latency.mean") < Models.metric(free, "network_latency.mean"));
        assertTrue(Models.metric(held, "accepted") > 0.95 * Models.metric(free, "accepted"));
        assertTrue(Models.metric(held, "throttled.mean") > 0);
    }

    /** A k-ary n-cube has n k / 4 links on a mean path, and uniform traffic fills them at a load of 8 / k. */
    @Test
    void theScaleOfATorusHasItsClosedForm() {
        FabricScale scale = Models.plan(
                        Models.generated(Models.call("torus", 16, 16), "'switches': {'channels': 8}"),
                        "",
                        "'load': 0.1")
                .preparedFabric()
                .scale();
        assertEquals(new FabricScale(9, 5, 1024, 256, 8, 8), scale);
        assertEquals(0.5, scale.capacity());
    }
}
