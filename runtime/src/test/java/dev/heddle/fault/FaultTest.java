package dev.heddle.fault;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.Subnets;
import dev.heddle.metric.MetricValues;
import dev.heddle.run.RunOutcome;
import dev.heddle.run.RunStatus;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Single faults on rings, where every answer can be counted by hand. */
class FaultTest {
    private static final String FAULTS = "'faults': 'X'";
    private static final String FLITS = "'routing': 'fault_tolerant', 'switches': {'channels': 2}";
    private static final String INFINIBAND = Subnets.standard("'speed': 'EDR'");

    private static String ring(String properties) {
        return Models.generated(Models.call("torus", 8), properties);
    }

    private static List<Double> fates(RunOutcome outcome) {
        return Stream.of("delivered", "dropped.cut", "dropped.unreachable", "in_flight")
                .map(fate -> Models.metric(outcome, "packets." + fate))
                .toList();
    }

    /** The head wins the crossbar of switch 1 in cycle 9, and the tail reaches switch 2 in cycle 19. */
    @ParameterizedTest
    @CsvSource({"0, 0", "9, 0", "10, 1", "19, 1", "20, 0"})
    void onlyAPacketOnTheLinkIsCut(int time, double cut) {
        RunOutcome outcome = Models.run(
                RandomSchedules.on(ring(FLITS), RandomSchedules.link(time + " cycles", "fail", 1, 2)),
                FAULTS + ", 'measure': '200 cycles'",
                Models.trace("0,0,2,8"));

        assertEquals(List.of(1 - cut, cut, 0.0, 0.0), fates(outcome));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1"})
    void aNoticeTakesThreeCyclesPerHopWhateverTheLoad(String load) {
        RunOutcome outcome = Models.run(
                RandomSchedules.on(ring(FLITS), RandomSchedules.link("500 cycles", "fail", 1, 2)),
                FAULTS + ", 'throttle': 'fault_following', 'warmup': '0 cycles', 'measure': '1000 cycles'",
                "'packet': '8 flits', 'load': " + load);

        assertEquals(
                3 * 3,
                outcome.experiment().faults().get(0).detection(),
                "switches 5 and 6 are three hops from the nearer end");
        assertEquals(2 * 4, Models.metric(outcome, "notices"), "and each passes it on once more");
    }

    @ParameterizedTest
    @CsvSource({"1001, 8", "2000, 6"})
    void aSwitchActsOnlyOnWhatItHasHeard(int sent, double hops) {
        RunOutcome outcome = Models.run(
                RandomSchedules.on(
                        ring(FLITS + ", 'links': {'latency': '100 cycles'}"),
                        RandomSchedules.link("1000 cycles", "fail", 2, 3)),
                FAULTS + ", 'measure': '5000 cycles'",
                Models.trace(sent + ",0,3,1"));

        // The way round has 6 switches. Before the notice, the packet goes one switch towards the fault, and back.
        assertEquals(hops, Models.metric(outcome, "hops.mean"));
    }

    @Test
    void aFaultAfterTheRunChangesNothing() {
        for (String fabric : List.of(ring(FLITS), ring(INFINIBAND + ", 'routing': 'fault_tolerant'"))) {
            String late = fabric.contains("infiniband") ? "100 s" : "100000000 cycles";
            MetricValues plain = Models.run(fabric, "", "'load': 0.4").metrics();
            MetricValues scheduled = Models.run(
                            RandomSchedules.on(fabric, RandomSchedules.link(late, "fail", 0, 1)), FAULTS, "'load': 0.4")
                    .metrics();

            plain.all()
                    .forEach(reading -> assertEquals(reading.value(), scheduled.value(reading.name()), reading.name()));
        }
    }

    @ParameterizedTest
    @CsvSource({"false, 25%, 0.25", "false, 70%, 0.7", "true, 25%, 0.25", "true, 40 Gbps, 0.4"})
    void aDegradedLinkCarriesItsShare(boolean infiniband, String rate, double share) {
        String fabric = Models.generated(Models.call("mesh", 2), infiniband ? INFINIBAND : "");
        for (String end : List.of("1", "{'$select': 'host', 'indices': [0]}")) {
            RunOutcome outcome = Models.run(
                    RandomSchedules.on(fabric, RandomSchedules.degrade(infiniband ? "0 us" : "0 cycles", 0, end, rate)),
                    FAULTS,
                    "'load': 1, 'from': 0, 'pattern': " + Models.call("hotspot", 1));

            assertEquals(share, Models.metric(outcome, "accepted"), 0.005);
        }
    }

    @ParameterizedTest
    @CsvSource({"false, host", "false, switch", "true, host", "true, switch"})
    void hostsThatAreDownNeitherSendNorAreSentTo(boolean infiniband, String kind) {
        RunOutcome outcome = Models.run(
                RandomSchedules.on(
                        ring(infiniband ? INFINIBAND : FLITS),
                        RandomSchedules.node(infiniband ? "0 us" : "0 cycles", "fail", kind, 3)),
                FAULTS + (infiniband ? ", 'warmup': '500 us', 'measure': '10 ms'" : ""),
                "'load': 0.05");
        assertEquals(0.05 * 7 / 8 * 7 / 8, Models.metric(outcome, "accepted"), 0.002);
        assertEquals(0, Models.metric(outcome, "packets.dropped"));
        assertEquals(1, Models.metric(outcome, "fairness"), 0.01);
    }

    @Test
    void aPartitionDropsWhatCannotCrossUntilItIsRepaired() {
        RunOutcome outcome = Models.run(
                RandomSchedules.on(
                        Models.generated(Models.call("mesh", 4), ""),
                        RandomSchedules.link("100 cycles", "fail", 1, 2),
                        RandomSchedules.link("300 cycles", "repair", 1, 2)),
                FAULTS,
                Models.trace("0,0,3,4\n200,0,3,4\n200,0,1,4\n400,0,3,4"));

        assertEquals(List.of(3.0, 0.0, 1.0, 0.0), fates(outcome));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 500})
    void aPacketWaitsForTheSubnetManager(int micros) {
        RunOutcome outcome = Models.run(
                RandomSchedules.on(
                        ring(INFINIBAND),
                        "'subnet_manager_delay': '" + micros + " us'",
                        List.of(RandomSchedules.link("0 us", "fail", 0, 1)),
                        List.of()),
                FAULTS,
                Models.trace("0,0,1,256"));

        assertEquals(List.of(1.0, 0.0, 0.0, 0.0), fates(outcome));
        assertEquals(1000.0 * micros, Models.metric(outcome, "latency.max"), 2000);
        assertTrue(Models.metric(outcome, "hops.mean") >= 8, "it goes the long way round");
    }

    /** The packet takes 330 ns on a link, and enters the second at 110 ns. */
    @ParameterizedTest
    @CsvSource({"100, 0", "120, 1", "440, 1", "460, 0"})
    void onlyAnInfiniBandPacketOnTheLinkIsCut(int nanos, double cut) {
        RunOutcome outcome = Models.run(
                RandomSchedules.on(ring(INFINIBAND), RandomSchedules.link(nanos + " ns", "fail", 0, 1)),
                FAULTS,
                Models.trace("0,0,1,4096"));

        assertEquals(List.of(1 - cut, cut, 0.0, 0.0), fates(outcome));
    }

    @Test
    void recoveryLastsAsLongAsTheSubnetManagerTakes() {
        RunOutcome outcome = Models.run(
                RandomSchedules.on(
                        ring(INFINIBAND),
                        "'subnet_manager_delay': '400 us'",
                        List.of(RandomSchedules.link("1 ms", "fail", 0, 1)),
                        List.of()),
                FAULTS + ", 'measure': '3 ms'",
                "'load': 0.2, 'packet': '512 B'");

        assertEquals(400_000, outcome.experiment().faults().get(0).recovery(), 50_000);
    }

    @Test
    void aPartitionIsRecoveredFromOnlyWithItsRepair() {
        Function<String, RunOutcome> run = repair -> Models.run(
                RandomSchedules.on(
                        Models.generated(Models.call("mesh", 2), ""),
                        RandomSchedules.link("1000 cycles", "fail", 0, 1),
                        RandomSchedules.link(repair, "repair", 0, 1)),
                FAULTS + ", 'warmup': '0 cycles', 'measure': '5000 cycles', 'interval': '500 cycles'",
                "'load': 0.4, 'pattern': 'bit_complement'");
        assertEquals(2000, run.apply("3000 cycles").experiment().faults().get(0).recovery(), 500);
        assertEquals(
                Double.NaN,
                run.apply("9000000 cycles").experiment().faults().get(0).recovery());
    }

    /** A saturated torus changes its tables while most packets hold a channel that binds them. */
    private static RunOutcome withStores(boolean infiniband, String size) {
        return Models.run(
                RandomSchedules.on(
                        Models.generated(
                                Models.call("torus", 4, 4),
                                "'routing': 'up_down', " + (infiniband ? INFINIBAND : "'switches': {'channels': 4}")),
                        size.isEmpty() ? "" : "'set_aside_buffer': '" + size + " packets'",
                        List.of(RandomSchedules.link(infiniband ? "20 us" : "500 cycles", "fail", 0, 1)),
                        List.of()),
                FAULTS
                        + (infiniband
                                ? ", 'warmup': '0 us', 'measure': '200 us'"
                                : ", 'warmup': '0 cycles', 'measure': '2000 cycles'"),
                "'load': 1, 'packet': " + (infiniband ? "'2048 B'" : "'4 flits'"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStoreFillsUpToItsSizeAndNoFurther(boolean infiniband) {
        RunOutcome ample = withStores(infiniband, "");
        int needed = (int) Models.metric(ample, "packets.set_aside.peak");
        assertTrue(needed > 4, "it needs " + needed);
        assertEquals(RunStatus.SATURATED, ample.status());
        assertEquals(
                ample.metrics().toJson(),
                withStores(infiniband, "" + needed).metrics().toJson());
        for (int size : new int[] {1, 2, needed - 1}) {
            assertEquals(size, Models.metric(withStores(infiniband, "" + size), "packets.set_aside.peak"));
        }
        assertNotEquals(
                Models.metric(ample, "latency.mean"), Models.metric(withStores(infiniband, "1"), "latency.mean"));
    }

    private static List<Fault> drawn(int seed, String properties) {
        String fabric = RandomSchedules.on(
                Models.generated(Models.call("torus", 6, 6), ""),
                "'seed': " + seed,
                List.of(),
                List.of(RandomSchedules.random("link", properties)));
        return Models.plan(fabric, FAULTS, "'load': 0").controls().schedule().orElseThrow().steps().stream()
                .map(FaultSchedule.Step::fault)
                .toList();
    }

    @Test
    void aCountStrikesSoManyDistinctLinksAsItsSeedChooses() {
        IntFunction<Set<FaultDomain>> links =
                seed -> drawn(seed, "'count': 40").stream().map(Fault::part).collect(toSet());

        assertEquals(40, links.apply(1).size());
        assertEquals(links.apply(1), links.apply(1));
        assertNotEquals(links.apply(1), links.apply(2));
    }

    @Test
    void failuresComeAtTheirMeanGapUntilTheWindowEnds() {
        List<Fault> faults = drawn(3, "'mtbf': '10 cycles', 'repair_after': '30 cycles'");

        assertEquals(1300, faults.size() / 2.0, 3 * Math.sqrt(1300));
    }
}
