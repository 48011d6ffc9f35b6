package dev.heddle.tests.study;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.benchmark.throttle.ThrottleCase;
import dev.heddle.benchmark.throttle.ThrottleScore;
import dev.heddle.tests.support.Checkout;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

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
}
