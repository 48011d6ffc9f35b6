package dev.heddle.capacity;

import dev.heddle.catalog.Settings;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.qos.Qos;
import dev.heddle.routing.RouteWalks;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.rule.Spelling;
import dev.heddle.traffic.Destinations;
import dev.heddle.traffic.SyntheticWorkload;
import dev.heddle.traffic.Workload;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * One traffic as the capacity rules see it.
 *
 * @param reserved for each source, in bytes per picosecond; 0 without a reservation
 * @param site of the traffic's properties
 */
record Connection(String name, Workload workload, Optional<Qos.Level> level, double reserved, Site site) {
    /** A traffic that names no level is sent on level 0, as by an application that chooses none. */
    static Connection of(String name, Settings settings, Workload workload, Qos qos, Site site) {
        Optional<String> named = settings.find(ExperimentSchema.LEVEL);
        List<String> names = qos.levels().stream().map(Qos.Level::name).toList();
        Optional<Qos.Level> level = qos.levels().stream()
                .filter(candidate -> named.map(candidate.name()::equals).orElse(candidate.number() == 0))
                .findFirst();
        if (level.isEmpty() && named.isPresent()) {
            throw ExperimentSchema.LEVEL
                    .in(site)
                    .reject(
                            Rule.UNKNOWN_NAME,
                            "there is no level `" + named.get() + "`",
                            names.isEmpty() ? "the fabric has no `qos`" : Spelling.hint(named.get(), names));
        }
        if (level.isEmpty() && !names.isEmpty()) {
            throw site.reject(
                    Rule.DISCARDED_LEVEL,
                    "this traffic names no level, so it is sent on level 0, which the qos maps to no lane",
                    "add `level = " + names.get(0) + "`");
        }
        if (settings.has(ExperimentSchema.RESERVE) && !qos.auto()) {
            throw ExperimentSchema.RESERVE
                    .in(site)
                    .reject(
                            Rule.CONFLICTING_PROPERTIES,
                            "a reservation rewrites the arbitration tables, so it needs `arbitration = auto`",
                            "write that in the fabric's qos");
        }
        return new Connection(
                name, workload, level, settings.find(ExperimentSchema.RESERVE).orElse(0.0), site);
    }

    int lane() {
        return level.map(Qos.Level::lane).orElse(0);
    }

    /** Empty for a trace, which has no steady rate. */
    Optional<SyntheticWorkload> steady() {
        return workload instanceof SyntheticWorkload synthetic ? Optional.of(synthetic) : Optional.empty();
    }

    /** Whether a steady traffic sends at some time from one until before another. */
    boolean isActive(long from, long until) {
        return steady().filter(steady -> steady.start() < until && steady.stop() > from)
                .isPresent();
    }

    /** What leaves each port when each source sends the given rate. */
    double[] loads(RouteWalks walks, IntToDoubleFunction rate, boolean atWorst) {
        Destinations.Share shares = steady().orElseThrow().shares();
        return walks.loads(
                workload.senders().toArray(),
                (source, destination) -> rate.applyAsDouble(source) * shares.of(source, destination),
                atWorst);
    }
}
