package dev.heddle.plan;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.Goal;
import dev.heddle.fault.Schedule;
import dev.heddle.metric.Timeline;
import dev.heddle.rule.Site;
import dev.heddle.throttle.Throttle;
import dev.heddle.throttle.Throttles;
import dev.heddle.topology.Network;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an experiment does to its traffic, and whether it watches that over time.
 *
 * @param interval of the time series
 * @param namesFaults whether it has the property, if only as {@code none}: then it reports the metrics of faults
 */
public record Controls(
        Optional<Schedule> schedule,
        Throttle.Factory throttle,
        long interval,
        boolean reportsSeries,
        boolean namesFaults,
        Optional<Goal> goal) {

    /** The site is that of the experiment's properties, and the end that of its window or else its traces. */
    static Controls of(Settings properties, Optional<Schedule> schedule, long end, Site site) {
        long interval = properties.find(ExperimentSchema.INTERVAL).orElse(Timeline.usualInterval(end));
        Network.checkLimit(
                "intervals",
                Math.ceil((double) end / (double) interval),
                Timeline.MAX_INTERVALS,
                ExperimentSchema.INTERVAL.in(site));
        return new Controls(
                schedule,
                properties.find(ExperimentSchema.THROTTLE).orElse(Throttles.NONE),
                interval,
                Stream.of(ExperimentSchema.INTERVAL, ExperimentSchema.THROTTLE, ExperimentSchema.FAULTS)
                        .anyMatch(properties::has),
                properties.has(ExperimentSchema.FAULTS),
                properties.find(ExperimentSchema.FIND));
    }
}
