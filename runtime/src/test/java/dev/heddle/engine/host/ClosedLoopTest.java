package dev.heddle.engine.host;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.Subnets;
import dev.heddle.fault.RandomSchedules;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.run.RunOutcome;
import dev.heddle.run.RunStatus;
import dev.heddle.run.Simulation;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClosedLoopTest {
    private static final String MESH = Models.generated(Models.call("mesh", 4, 4), "'switches': {'channels': 2}");
    private static final String TREE = Models.generated(Models.call("fat_tree", 4, 2), Subnets.standard(""));

    private static double alone(int from, int to, int flits) {
        return Models.metric(
                Models.run(MESH, "", Models.trace("0,%d,%d,%d".formatted(from, to, flits))), "latency.mean");
    }

    /** A host acts on an arrival in the next cycle. */
    @Test
    void aLoneRequesterWaitsForEachReplyInTurn() {
        RunOutcome outcome = Models.run(
                MESH,
                "",
                "'load': 1, 'from': 0, 'pattern': 'bit_complement', 'outstanding': '1 packet', 'batch': '10 packets'",
                "'answers': 'T0', 'packet': '5 flits', 'delay': '30 cycles'");
        double roundTrip = alone(0, 15, 1) + 1 + 30 + alone(15, 0, 5);
        assertEquals(roundTrip, Models.metric(outcome, "T1.round_trip.mean"));
        assertEquals(10 * (roundTrip + 1) - 1, Models.metric(outcome, "completion"));
        assertEquals(
                List.of(RunStatus.OK, 20.0), List.of(outcome.status(), Models.metric(outcome, "packets.delivered")));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 12})
    void littlesLawHoldsOnBothEngines(int open) {
        String requests = "'load': 1, 'arrivals': 'periodic', 'outstanding': '" + open + " packets'";
        RunOutcome flits = Models.run(MESH, "", requests, "'answers': 'T0', 'packet': '4 flits'");
        assertEquals(
                open,
                Models.metric(flits, "T0.accepted") * (Models.metric(flits, "T1.round_trip.mean") + 1),
                0.03 * open);
        RunOutcome packets =
                Models.run(TREE, "", requests + ", 'packet': '16 B'", "'answers': 'T0', 'packet': '2 KiB'");
        double perNanosecond = Models.metric(packets, "T1.packets.delivered") / 16 / Models.metric(packets, "duration");
        assertEquals(open, perNanosecond * Models.metric(packets, "T1.round_trip.mean"), 0.03 * open);
        assertEquals(List.of(RunStatus.OK, RunStatus.OK), List.of(flits.status(), packets.status()));
    }

    @Test
    void aPacketOfATraceWaitsForTheLastOfThoseItNamesAndForItsOwnTime() {
        String trace = """
                id,time,source,destination,size,after,delay
                a,0,0,3,4
                b,0,12,15,9,,
                c,0,5,6,1,a b,100
                d,%d,6,5,2,c
                """;
        double cArrives = alone(12, 15, 9) + 1 + 100 + alone(5, 6, 1);
        assertEquals(
                cArrives + 1 + alone(6, 5, 2),
                Models.metric(Models.run(MESH, "", Models.trace(trace.formatted(0))), "completion"));
        assertEquals(
                900 + alone(6, 5, 2),
                Models.metric(Models.run(MESH, "", Models.trace(trace.formatted(900))), "completion"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,time,source,destination,size,after/a,0,0,1,1,b/b,0,0,1,1,  | line 2: no earlier row has the id `b`
            id,time,source,destination,size,after/a,0,0,1,1,a             | line 2: no earlier row has the id `a`
            id,time,source,destination,size,after/a,0,0,1,1/a,0,0,1,1     | line 3: an earlier row has the id `a` too
            time,source,destination,size,after/0,0,1,1                    | a column `after`, but no column `id`
            id,time,source,destination,size,after,delay/a,0,0,1,1,,-4     | line 2: the delay must be a whole number
            id,time,source,destination,size,after,delay (us)/a,0,0,1,1,,4 | has another unit
            """)
    void aTraceWhoseWaitsMakeNoSenseIsRefusedWithItsLine(String rows, String message) {
        String found = Models.problems(MESH, "", Models.trace(rows.replace('/', '\n')))
                .get(0)
                .message();
        assertTrue(found.contains(message), found);
    }

    @Test
    void aLostRequestOrReplyFreesItsPlace() {
        String broken = RandomSchedules.on(
                Models.generated(Models.call("mesh", 4), "'routing': 'dimension_order'"),
                RandomSchedules.link("300 cycles", "fail", 1, 2));
        RunOutcome outcome = Models.run(
                broken,
                "'faults': 'X'",
                "'load': 1, 'outstanding': '2 packets', 'batch': '200 packets'",
                "'answers': 'T0', 'packet': '9 flits'");
        assertEquals(800, Models.metric(outcome, "T0.packets.created"));
        assertEquals(Models.metric(outcome, "T0.packets.delivered"), Models.metric(outcome, "T1.packets.created"));
        assertTrue(Models.metric(outcome, "packets.dropped") > 100);
        assertEquals(0, Models.metric(outcome, "packets.in_flight"));
    }

    @Test
    void twoThreadsGiveTheSameResults() {
        ExperimentPlan plan = Models.plan(
                Models.generated(Models.call("fat_tree", 8, 3, 16), Subnets.standard("")),
                "'warmup': '1 us', 'measure': '6 us'",
                "'load': 0.5, 'outstanding': '2 packets'",
                "'answers': 'T0', 'packet': ['64 B', '1 KiB'], 'delay': '50 ns'");
        assertEquals(
                new Simulation(plan, 1).run(share -> {}).metrics().toJson(),
                new Simulation(plan, 2).run(share -> {}).metrics().toJson());
    }
}
