package dev.heddle.engine.packet;

import static dev.heddle.Models.metric;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.Subnets;
import dev.heddle.run.RunOutcome;
import dev.heddle.run.RunStatus;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PacketEngineTest {
    private static final String TO_ZERO = "'from': 1, 'pattern': " + Models.call("hotspot", 0);

    private static String pair(String properties) {
        return Models.wired(1, 2, List.of(), Subnets.standard("") + properties);
    }

    /** 4,122 bytes on the wire, at the data rates of four-lane links. */
    @ParameterizedTest
    @CsvSource({
        "SDR, 4, 8",
        "DDR, 4, 16",
        "QDR, 4, 32",
        "FDR10, 4, 40",
        "FDR, 4, 54.545454",
        "EDR, 1, 25",
        "EDR, 12, 300",
        "HDR, 2, 100",
        "NDR, 4, 400",
        "XDR, 4, 800"
    })
    void aLonePacketPaysItsLengthOnceAndEachCableAndSwitch(String speed, int width, double gigabits) {
        String fabric = Models.generated(
                Models.call("mesh", 4),
                Subnets.standard("'speed': '%s', 'width': %d".formatted(speed, width))
                        + ", 'links': {'length': '10 m'}, 'switches': {'latency': '130 ns'}");
        assertEquals(
                4122 * 8 / gigabits + 5 * 50 + 4 * 130,
                metric(Models.run(fabric, "", Models.trace("7,0,3,4096")), "latency.mean"),
                0.001);
    }

    @ParameterizedTest
    @CsvSource({"QDR, EDR, 1731.24", "EDR, QDR, 1030.5"})
    void aPacketNeverOvertakesItsOwnTailOnAFasterLink(String ofHosts, String between, double serialisation) {
        String fabric = Models.generated(
                Models.call("mesh", 2),
                Subnets.standard("'speed': '" + between + "'") + ", 'hosts': {'speed': '" + ofHosts + "'}");
        assertEquals(
                serialisation + 3 * 10 + 2 * 100,
                metric(Models.run(fabric, "", Models.trace("0,0,1,4096")), "latency.mean"),
                0.001);
    }

    /** Pollaczek and Khinchine: the mean wait is {@code load / (2 * (1 - load))} service times. */
    @ParameterizedTest
    @ValueSource(doubles = {0.3, 0.6, 0.8})
    void oneLinkIsAnMd1Queue(double load) {
        RunOutcome outcome = Models.run(pair(""), "'measure': '400 ms'", TO_ZERO + ", 'load': " + load);
        double wait = 329.76 * load / (2 * (1 - load));
        assertEquals(wait, metric(outcome, "latency.mean") - metric(outcome, "network_latency.mean"), 0.02 * wait);
        assertEquals(load, metric(outcome, "accepted"), 0.003);
    }

    /** With geometric batches the wait is {@code (scv + load - 1) / (2 * (1 - load))} service times. */
    @Test
    void geArrivalsWaitAsBatchesDoAndTheBacklogObeysLittlesLaw() {
        String fabric =
                Subnets.withQos(pair(", 'switches': {'buffer': '1000 packets'}"), List.of(""), 0, "'thresholds': []");
        RunOutcome outcome = Models.run(
                fabric, "'measure': '400 ms'", TO_ZERO + ", 'load': 0.5, 'arrivals': " + Models.call("ge", 5));
        double wait = metric(outcome, "latency.mean") - metric(outcome, "network_latency.mean");
        assertEquals(329.76 * 4.5, wait, 0.03 * wait);
        assertEquals(metric(outcome, "accepted") * wait / 329.76, metric(outcome, "lane.L0.backlog.mean"), 0.002);
    }

    @Test
    void aLaneSendsOneBufferfulPerRoundTripOfALongCable() {
        RunOutcome outcome = Models.run(
                pair(", 'switches': {'buffer': '4 packets'}, 'links': {'length': '1 km'}"),
                "'measure': '20 ms'",
                TO_ZERO + ", 'load': 1");
        assertEquals(4 * 329.76 / (2 * 5000 + 100 + 329.76), metric(outcome, "accepted"), 0.0002);
    }

    @Test
    void aHostSendsNoFasterThanItsInjectionLimit() {
        assertEquals(
                25.6,
                metric(
                        Models.run(pair(", 'hosts': {'injection_limit': '25.6 Gbps'}"), "", TO_ZERO + ", 'load': 1"),
                        "throughput"),
                0.05);
    }

    @Test
    void inputsTakeTurnsAtAnOutput() {
        IntFunction<String> from = host -> "'from': " + host + ", 'load': 1, 'pattern': " + Models.call("hotspot", 0);
        RunOutcome outcome = Models.run(
                Models.wired(2, 4, List.of(new int[] {0, 1}), Subnets.standard("")),
                "",
                from.apply(2),
                from.apply(1),
                from.apply(3));
        assertArrayEquals(
                new double[] {50, 25, 25},
                Stream.of("T0", "T1", "T2")
                        .mapToDouble(name -> metric(outcome, name + ".throughput"))
                        .toArray(),
                0.1);
    }

    /** A batch alone fills the link, the lane's 2 places and the source's 1; a geometric rest of (2/3)^4 is blocked. */
    @Test
    void aFiniteSourceQueueBlocksWhatABurstLeavesOver() {
        RunOutcome outcome = Models.run(
                pair(", 'switches': {'buffer': '2 packets'}"),
                "'measure': '100 s'",
                TO_ZERO + ", 'load': 0.001, 'source_queue': '1 packet', 'arrivals': " + Models.call("ge", 5));
        assertEquals(Math.pow(2.0 / 3, 4), metric(outcome, "blocking"), 0.005);
        assertEquals(
                metric(outcome, "packets.created"),
                metric(outcome, "packets.delivered")
                        + metric(outcome, "packets.dropped")
                        + metric(outcome, "packets.in_flight"));
    }

    /** The static check refuses this routing; planning alone does not. */
    @Test
    void aCreditLoopThatClosesStopsTheRun() {
        RunOutcome outcome = Models.run(
                Models.wired(
                        5,
                        5,
                        Models.ring(5),
                        Subnets.standard("") + ", 'routing': 'shortest_path', 'switches': {'buffer': '1 packet'}"),
                "",
                "'load': 1, 'pattern': 'tornado'");
        assertEquals(RunStatus.DEADLOCK, outcome.status());
        assertEquals(5, outcome.experiment().deadlock().size());
    }

    @Test
    void theLanesOfARoutingKeepATorusFreeOfDeadlock() {
        for (String routing : List.of("dimension_order", "auto")) {
            RunOutcome outcome = Models.run(
                    Models.generated(
                            Models.call("torus", 5),
                            Subnets.standard("") + ", 'routing': '" + routing
                                    + "', 'switches': {'buffer': '1 packet'}"),
                    "",
                    "'load': 1, 'pattern': 'tornado'");
            assertEquals(3, metric(outcome, "hops.mean"));
            assertTrue(metric(outcome, "accepted") > 0.1);
        }
    }
}
