package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.Measure;
import dev.heddle.configuration.SaturationGoal;
import dev.heddle.fault.FaultSchedule;
import dev.heddle.metric.IntervalCounters;
import dev.heddle.rule.ProblemSite;
import dev.heddle.throttle.Throttle;
import dev.heddle.throttle.ThrottleCatalog;
import dev.heddle.topology.Network;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an experiment does to its traffic, and whether it watches that over time.
 *
 * @param interval of the time series, if one is stated
 * @param namesFaults whether it has the property, if only as {@code none}: then it reports the metrics of faults
 */
public record ExperimentControls(
        Optional<FaultSchedule> schedule,
        Throttle.Factory throttle,
        Optional<Long> interval,
        boolean reportsSeries,
        boolean namesFaults,
        Optional<SaturationGoal> goal,
        long leastWarmup,
        Optional<Double> precision) {

    /** The site is that of the experiment's properties, and the end that of its window or else its traces. */
    static ExperimentControls of(Settings properties, Optional<FaultSchedule> schedule, long end, ProblemSite site) {
        Optional<Long> interval = properties.find(ExperimentSchema.INTERVAL);
        interval.ifPresent(length -> Network.checkLimit(
                "intervals",
                Math.ceil((double) end / (double) length),
                IntervalCounters.MAX_INTERVALS,
                ExperimentSchema.INTERVAL.in(site)));
        return new ExperimentControls(
                schedule,
                properties.find(ExperimentSchema.THROTTLE).orElse(ThrottleCatalog.NONE),
                interval,
                Stream.of(ExperimentSchema.INTERVAL, ExperimentSchema.THROTTLE, ExperimentSchema.FAULTS)
                        .anyMatch(properties::has),
                properties.has(ExperimentSchema.FAULTS),
                properties.find(ExperimentSchema.FIND),
                properties.get(ExperimentSchema.WARMUP),
                properties.find(ExperimentSchema.MEASURE).flatMap(Measure::precision));
    }

    /** For a series up to a time. A trace that takes far longer to arrive than to send gets a multiple of the stated one. */
    long intervalUpTo(long end) {
        return interval.map(length -> length * (1 + (end - 1) / (length * IntervalCounters.MAX_INTERVALS)))
                .orElseGet(() -> IntervalCounters.usualInterval(end));
    }
}
