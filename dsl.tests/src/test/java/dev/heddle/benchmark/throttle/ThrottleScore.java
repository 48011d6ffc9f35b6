package dev.heddle.benchmark.throttle;

import com.fasterxml.jackson.databind.JsonNode;
import dev.heddle.benchmark.InProcessRuns;
import java.util.List;

/**
 * How a throttle did on one case. Each figure is the worst over the loads.
 *
 * @param ofPeak its throughput as a share of the most that the fabric delivers without a throttle, at that load or a lower one
 * @param ofUnthrottled its throughput as a share of that without a throttle at the same load
 * @param addedLatency as a share, at the lowest load
 * @param slowestSource the throughput of the source that delivered least, as a share of the mean
 */
public record ThrottleScore(double ofPeak, double ofUnthrottled, double addedLatency, double slowestSource) {
    private static final String THROUGHPUT = "sources.accepted.mean";

    /** Each holds the runs at the same rising loads, of which the first is below saturation. */
    public static ThrottleScore of(List<JsonNode> throttled, List<JsonNode> unthrottled) {
        double peak = 0;
        double ofPeak = Double.MAX_VALUE;
        double ofUnthrottled = Double.MAX_VALUE;
        double slowestSource = Double.MAX_VALUE;
        for (int load = 0; load < throttled.size(); load++) {
            double throughput = InProcessRuns.metric(throttled.get(load), THROUGHPUT);
            double free = InProcessRuns.metric(unthrottled.get(load), THROUGHPUT);
            peak = Math.max(peak, free);
            ofPeak = Math.min(ofPeak, throughput / peak);
            ofUnthrottled = Math.min(ofUnthrottled, throughput / free);
            slowestSource = Math.min(
                    slowestSource, InProcessRuns.metric(throttled.get(load), "sources.accepted.min") / throughput);
        }
        return new ThrottleScore(
                ofPeak,
                ofUnthrottled,
                InProcessRuns.metric(throttled.get(0), "latency.mean")
                                / InProcessRuns.metric(unthrottled.get(0), "latency.mean")
                        - 1,
                slowestSource);
    }
}
