package dev.heddle.run;

import dev.heddle.configuration.Measure;
import dev.heddle.engine.RunState;
import dev.heddle.engine.host.HostLayer;
import dev.heddle.metric.BatchMeans;
import dev.heddle.metric.MetricValues;
import dev.heddle.plan.ExperimentControls;
import dev.heddle.plan.ExperimentPlan;
import dev.heddle.value.Clock;
import dev.heddle.value.MeasurementWindow;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Watches the latencies of a steady run, and brings its window forward: for {@code until}, and for a probe of a
 * saturation search. A bound moves only to a time that no packet under way is likely to be counted for already.
 */
final class StoppingRule {
    /** Judging at each point would let a run stop at any lucky moment. */
    private static final double GROWTH_BETWEEN_VERDICTS = 1.15;

    /** At overload latency grows in proportion to time, which makes the fourth quarter of a run 7/3 of the second. */
    private static final double OVERLOAD_GROWTH = 1.8;

    private static final int STEPS_PER_POINT = 2;
    private static final int LEAST_STEPS = 32;

    private final ExperimentControls controls;
    private final MeasurementWindow window;
    private final HostLayer hosts;
    private final long step;
    private final BatchMeans wholeRun;
    private @Nullable BatchMeans measured;
    private long nextVerdict;
    private boolean isHopeless;
    private double ci95 = Double.NaN;

    private StoppingRule(ExperimentControls controls, RunState runState, long step) {
        this.controls = controls;
        this.step = step;
        window = runState.window();
        hosts = runState.hosts();
        wholeRun = new BatchMeans(0, new BatchMeans.Totals(0, 0), STEPS_PER_POINT * step);
        nextVerdict = LEAST_STEPS * step;
    }

    static Optional<StoppingRule> of(ExperimentPlan plan, RunState runState, long step) {
        ExperimentControls controls = plan.controls();
        boolean isSteadyProbe = controls.goal().isPresent()
                && controls.schedule().isEmpty()
                && plan.traffics().values().stream().allMatch(traffic -> traffic.isSteadyThrough(plan.window()));
        return isSteadyProbe || controls.precision().isPresent()
                ? Optional.of(new StoppingRule(controls, runState, step))
                : Optional.empty();
    }

    /** When it next wants to {@link #look}. It must also look when the window starts. */
    long nextTime() {
        return Math.min(wholeRun.nextTime(), measured == null ? Long.MAX_VALUE : measured.nextTime());
    }

    void look(long now) {
        BatchMeans.Totals totals = hosts.deliveries();
        if (now == wholeRun.nextTime()) {
            wholeRun.add(totals);
        }
        if (now == window.start()) {
            measured = new BatchMeans(now, totals, STEPS_PER_POINT * step);
        } else if (measured != null && now == measured.nextTime()) {
            measured.add(totals);
        }
        if (now >= nextVerdict && !window.isCutShort()) {
            nextVerdict = (long) (GROWTH_BETWEEN_VERDICTS * (double) now);
            judge(now);
        }
    }

    private void judge(long now) {
        double latency = wholeRun.mean(3, 4);
        long soon = now + Math.max(step, (long) latency);
        if (latency > OVERLOAD_GROWTH * wholeRun.mean(1, 4) && hosts.isOverrun(now / 2, now - 1)) {
            isHopeless = true;
            window.startBy(soon);
            window.endBy(Math.max(soon, window.start() + now / 2));
        } else if (controls.precision().isPresent() && measured == null && wholeRun.hasSettled()) {
            window.startBy(Math.max(soon, controls.leastWarmup()));
        } else if (measured != null && measured.ci95() <= controls.precision().orElse(-1.0) * measured.mean(0, 1)) {
            ci95 = measured.ci95();
            window.endBy(soon);
        }
    }

    boolean isHopeless() {
        return isHopeless;
    }

    /** Returns a warning if a run that was not saturated has missed its precision. */
    Optional<String> report(boolean isOk, Clock clock, MetricValues values) {
        return controls.precision().flatMap(precision -> {
            double reached = !isOk || measured == null ? Double.NaN : Double.isNaN(ci95) ? measured.ci95() : ci95;
            values.put("", Measure.INTERVAL, clock.inUnits(reached));
            values.put("", Measure.WARMUP, clock.inUnits((double) window.start()));
            boolean isMet = !isOk || (measured != null && reached <= precision * measured.mean(0, 1));
            return isMet
                    ? Optional.empty()
                    : Optional.of("the mean latency was not as precise as asked after "
                            + clock.format((double) (window.end() - window.start())) + "; raise `most` or `precision`");
        });
    }
}
