package dev.heddle.throttle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.Subnets;
import dev.heddle.fault.RandomSchedules;
import dev.heddle.run.RunOutcome;
import dev.heddle.value.RandomStreams;
import dev.heddle.workload.traffic.Delivery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThrottleTest {
    private static final String TORUS =
            Models.generated(Models.call("torus", 16, 16), "'routing': 'fault_tolerant', 'switches': {'channels': 8}");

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
        public int packetSize() { return 16; }

@Override
public FabricScale fabric() { return new FabricScale(9, 5, 4, 8, 8); }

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
                new ThrottleDuration(2, true), new ThrottleDuration(100, false), new ThrottleDuration(10, false));
        assertEquals(pause, throttle.pause(blocked, new Still(uniform, faults, RandomStreams.of(1))));
    }

    @ParameterizedTest
    @CsvSource({"20, true, 0", "20, false, 48", "40, true, 48"})
    void probabilisticWaitsAreGeometricPastThePatternsThreshold(long blocked, boolean uniform, double mean) {
        Throttle throttle =
                new ProbabilisticThrottle(new ThrottleDuration(2, true), new ThrottleDuration(1, true), 0.25);
        HostSignals node = new Still(uniform, 0, RandomStreams.of(1));
        assertEquals(
                mean,
                IntStream.range(0, 4000)
                        .mapToLong(i -> throttle.pause(blocked, node))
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



    /** The paper's torus and faults, which peak at 0.32 under bit reversal. */
    @ParameterizedTest
    @CsvSource({"none, 0, 0.16", "probabilistic, 0.26, 0.4", "fault_following, 0.26, 0.4", "self_tuning, 0.29, 0.4"})
    @EnabledIfSystemProperty(named = "heddle.strict", matches = "true", disabledReason = "runs in .ci/run")
    void onlyTheUnthrottledTorusCollapses(String throttle, double least, double most) {
        RunOutcome outcome = Models.run(
                RandomSchedules.on(
                        TORUS,
                        RandomSchedules.link("1000 cycles", "fail", 33, 34),
                        RandomSchedules.link("3000 cycles", "fail", 133, 134)),
                "'faults': 'X', 'throttle': '" + throttle + "', 'warmup': '8000 cycles', 'measure': '4000 cycles'",
                "'pattern': 'bit_reversal', 'load': 0.5, 'packet': '16 flits'");
        assertEquals((least + most) / 2, Models.metric(outcome, "sources.accepted.mean"), (most - least) / 2);
        assertEquals(throttle.equals("none"), Models.metric(outcome, "throttled.mean") == 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"probabilistic", "fault_following", "self_tuning"})
    void onInfiniBandAThrottleMovesAnIncastsWaitToItsSources(String throttle) {
        Function<String, RunOutcome> run = name -> Models.run(
                Models.generated(Models.call("mesh", 8), Subnets.standard("'speed': 'EDR'")),
                "'throttle': '" + name + "'",
                "'load': 0.5, 'from': [1, 2, 3, 4], 'pattern': " + Models.call("hotspot", 0));
        RunOutcome free = run.apply("none");
        RunOutcome held = run.apply(throttle);
        assertTrue(Models.metric(held, "network_latency.mean") < Models.metric(free, "network_latency.mean"));
        assertTrue(Models.metric(held, "accepted") > 0.9 * Models.metric(free, "accepted"));
        assertTrue(Models.metric(held, "throttled.mean") > 0);
    }
}
