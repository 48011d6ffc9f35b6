package dev.heddle.throttle;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.heddle.Models;
import dev.heddle.Subnets;
import dev.heddle.rule.Problem;
import dev.heddle.rule.Rule;
import dev.heddle.run.RunOutcome;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CongestionControlTest {
    private static final int HOT = 1;
    private static final int SINK = 3;
    private static final String SENDING = ", 'arrivals': 'periodic', 'source_queue': '4 packets'";

    /**
     * Two switches, with the even hosts on the first. Some hosts of each switch send to host 1 at full rate. The victim, host 0,
     * sends to host 3 over the link between the switches, at a rate that this link has to spare once the senders share evenly.
     */
    private static RunOutcome incast(String hardware, int far, int near, String throttle) {
        return Models.run(
                Models.wired(2, 2 * Math.max(far + 1, near + 2), List.of(new int[] {0, 1}), hardware),
                "'warmup': '3 ms', 'measure': '3 ms', 'throttle': " + throttle,
                "'from': " + IntStream.range(0, far).map(i -> 2 + 2 * i).boxed().toList() + ", 'load': 1, 'pattern': "
                        + Models.call("hotspot", HOT) + SENDING,
                "'from': "
                        + IntStream.range(0, near).map(i -> 5 + 2 * i).boxed().toList() + ", 'load': 1, 'pattern': "
                        + Models.call("hotspot", HOT) + SENDING,
                "'from': 0, 'load': " + spare(far, near) + ", 'pattern': " + Models.call("hotspot", SINK) + SENDING);
    }

    private static double spare(int far, int near) {
        return 0.8 * near / (far + near);
    }

    /** The defaults were chosen on EDR with 4 and 16 senders, and on a fabric in which the victim's link is faster. */
    @ParameterizedTest
    @CsvSource({"EDR, 4 KiB, 3, 3", "QDR, 2 KiB, 2, 2", "HDR, 4 KiB, 6, 4", "FDR, 2 KiB, 4, 8", "NDR, 4 KiB, 12, 12"})
    void aVictimRegainsItsRateAndTheSendersShareEvenly(String speed, String mtu, int far, int near) {
        String hardware = Subnets.standard("'speed': '" + speed + "', 'mtu': '" + mtu + "'");
        assertTrue(Models.metric(incast(hardware, far, near, "'none'"), "T2.accepted") < 0.5 * spare(far, near));
        RunOutcome controlled = incast(hardware, far, near, "'congestion_control'");
        assertTrue(Models.metric(controlled, "T2.accepted") >= 0.8 * spare(far, near));
        for (String senders : List.of("T0", "T1")) {
            assertEquals(1, (far + near) * Models.metric(controlled, senders + ".sources.accepted.mean"), 0.2);
            assertEquals(1, (far + near) * Models.metric(controlled, senders + ".sources.accepted.min"), 0.2);
        }
        assertTrue(
                Models.metric(controlled, "acknowledgements") > 0 && Models.metric(controlled, "throttled.mean") > 1);
    }

    /** The inputs of the hot port take turns: the link between the switches is one of three, and its flows go at one pace. */
    @ParameterizedTest
    @ValueSource(strings = {"'threshold': 0", "'packet_size': 66", "'ccti_increase': 0"})
    void withoutMarksOrStepsTheSharesAreThoseOfRoundRobin(String setting) {
        RunOutcome outcome = incast(Subnets.standard(""), 2, 2, "{'$call': 'congestion_control', " + setting + "}");
        assertEquals(1.0 / 6, Models.metric(outcome, "T0.accepted"), 0.002);
        assertEquals(1.0 / 3, Models.metric(outcome, "T1.accepted"), 0.002);
        assertEquals(1.0 / 6, Models.metric(outcome, "T2.accepted"), 0.002);
    }

    @ParameterizedTest
    @CsvSource({"0, 3, 0.25", "2, 6, 0.4", "3, 1, 0.8889"})
    void anEntryOfTheTableSetsTheRate(int shift, int multiplier, double rate) {
        String throttle =
                "{'$call': 'congestion_control', 'ccti_min': 1, 'cct': [{'$pair': [0, 0]}, {'$pair': [%d, %d]}]}"
                        .formatted(shift, multiplier);
        RunOutcome outcome = Models.run(
                Models.wired(1, 2, List.of(), Subnets.standard("")),
                "'throttle': " + throttle,
                "'from': 0, 'load': 1, 'pattern': " + Models.call("hotspot", 1) + SENDING);
        assertEquals(rate, Models.metric(outcome, "accepted"), 0.001);
    }

    /** Host 0 sends both to a congested host and to an idle one. */
    @ParameterizedTest
    @CsvSource({"queue_pair, true", "level, false"})
    void onlyControlByQueuePairSparesAHostsOtherDestinations(String control, boolean spared) {
        RunOutcome outcome = Models.run(
                Models.wired(1, 10, List.of(), Subnets.standard("")),
                "'warmup': '2 ms', 'throttle': {'$call': 'congestion_control', 'control': '" + control + "'}",
                "'from': [0, 3, 4, 5, 6, 7, 8, 9], 'load': 0.5, 'pattern': " + Models.call("hotspot", 1) + SENDING,
                "'from': 0, 'load': 0.5, 'pattern': " + Models.call("hotspot", 2) + SENDING);
        assertEquals(spared, Models.metric(outcome, "T1.accepted") > 0.45);
    }

    @Test
    void aFlitFabricIsRefused() {
        assertEquals(
                List.of(Rule.CONFLICTING_PROPERTIES),
                Models.problems(
                                Models.generated(Models.call("mesh", 2), ""),
                                "'throttle': 'congestion_control'",
                                "'load': 0.1")
                        .stream()
                        .map(Problem::rule)
                        .toList());
    }
}
