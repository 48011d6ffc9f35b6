package dev.heddle.study;

import dev.heddle.metric.LevelPromise;
import dev.heddle.metric.MetricPrefixes;
import dev.heddle.metric.SampleMean;
import dev.heddle.run.PointSummary;
import java.util.List;

/** What a service level got at one point, beside what the model promises it. With repeats, the worst of them counts. */
public record LevelVerdict(PointSummary point, LevelPromise promise) {
    /** The packets that are under way at the ends of the window make this much difference. */
    private static final double TOLERANCE = 0.02;

    /** For each point, and each level that has a bandwidth or a deadline or stands beside one that has. */
    public static List<LevelVerdict> of(StudyResults study) {
        return study.points().stream()
                .filter(point -> point.promises().stream().anyMatch(LevelVerdict::promisesAny))
                .flatMap(point -> point.promises().stream().map(promise -> new LevelVerdict(point, promise)))
                .toList();
    }

    private static boolean promisesAny(LevelPromise promise) {
        return !Double.isNaN(promise.bandwidth()) || !Double.isNaN(promise.deadline());
    }

    private SampleMean measured(String metric) {
        return point.estimate(MetricPrefixes.ofLevel(promise.level()) + metric);
    }

    /** In Gbps, from all sources together. */
    public double throughput() {
        return measured("throughput").least();
    }

    public double worstLatency() {
        return measured("latency.max").most();
    }

    private boolean isIdle() {
        return !(measured("offered").most() > 0);
    }

    /** A level that offers less than its bandwidth needs only to get what it offers. */
    private boolean missesBandwidth() {
        return throughput() < (1 - TOLERANCE) * promise.bandwidth()
                && measured("accepted").mean()
                        < (1 - TOLERANCE) * measured("offered").mean();
    }

    /** If none of its packets arrived, there is no latency that could meet it. */
    private boolean missesDeadline() {
        return !Double.isNaN(promise.deadline()) && !(worstLatency() <= promise.deadline());
    }

    public boolean isMissed() {
        return !isIdle() && (missesBandwidth() || missesDeadline());
    }

    public boolean isMet() {
        return promisesAny(promise) && !isIdle() && !isMissed();
    }

    public String verdict() {
        if (!isMissed()) {
            return isMet() ? "met" : promisesAny(promise) ? "no traffic" : "nothing promised";
        }
        return missesBandwidth() && missesDeadline()
                ? "misses both"
                : missesBandwidth() ? "misses its bandwidth" : "misses its deadline";
    }
}
