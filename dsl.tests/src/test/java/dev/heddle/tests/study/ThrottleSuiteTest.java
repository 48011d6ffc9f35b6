package dev.heddle.tests.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.benchmark.InProcessRuns;
import dev.heddle.benchmark.throttle.ThrottleCase;
import dev.heddle.benchmark.throttle.ThrottleScore;
import dev.heddle.tests.support.Checkout;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the throttles to their figures on a few cheap cases of the benchmark's suite, on which no constant was chosen. */
class ThrottleSuiteTest {

    static IntStream cases() {
        return IntStream.of(109, 110, 105, 104).limit(Checkout.effort(1, 4));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void everyThrottleKeepsThePeak(int seed) {
        ThrottleCase drawn = ThrottleCase.draw(seed);
        List<Double> loads = drawn.loads();
        List<JsonNode> unthrottled = drawn.run("none", loads);
        for (String throttle : List.of("probabilistic", "fault_following")) {
            ThrottleScore score = ThrottleScore.of(drawn.run(throttle, loads), unthrottled);
            assertTrue(score.ofPeak() >= 0.8 && score.ofUnthrottled() >= 0.95, throttle + ": " + score);
        }
        ThrottleScore own = ThrottleScore.of(drawn.run("self_tuning", loads), unthrottled);
        assertTrue(own.ofPeak() >= 0.9 && own.addedLatency() <= 0.05 && own.slowestSource() >= 0.25, own.toString());
    }

    /** Each packet of 4 flits is followed by a pause of 1,000 cycles, whichever traffic it belongs to. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void theTrafficsOfAHostShareItsPauses(int traffics) {
        JsonNode run = InProcessRuns.of(1, """
    fabric F { topology = mesh(2)  switches { channels = 4  buffer = 1 flit } }
    experiment E on F { %s  throttle = fault_following(threshold = 0 cycles, pause = 1000 cycles)  measure = 100000 cycles }""".formatted(IntStream.range(0, traffics)
                        .mapToObj(i -> "traffic T%d { from = 0  pattern = hotspot(1)  load = 0.2  packet = 4 flits }"
                                .formatted(i))
                        .collect(Collectors.joining(" "))))
                .get(0);
        assertEquals(4.0 / 1000, InProcessRuns.metric(run, "accepted"), 0.0005);
    }

    @Test
    void aCongestedLaneDoesNotThrottleADedicatedOne() {
        JsonNode run = InProcessRuns.of(1, """
    qos Q {
      lane Hi = 0  lane Lo = 1  arbitration = auto
      level Fast = 1 on Hi { class = dedicated  bandwidth = 50 Gbps }  level Bulk = 0 on Lo
    }
    fabric F { standard = infiniband(EDR)  topology = mesh(8)  qos = Q }
    experiment E on F {
      traffic Flow { level = Fast  from = 1  pattern = hotspot(0)  rate = 45 Gbps }
      traffic Rest { from = 2..7  pattern = hotspot(0)  load = 0.8 }
      throttle = self_tuning  warmup = 1 ms  measure = 2 ms
    }""").get(0);
        assertTrue(InProcessRuns.metric(run, "acknowledgements") > 0);
        assertEquals(45, InProcessRuns.metric(run, "Flow.throughput"), 2);
    }
}
