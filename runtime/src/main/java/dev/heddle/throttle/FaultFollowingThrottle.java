package dev.heddle.throttle;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import java.util.function.ToDoubleFunction;

/** The paper's method: one threshold, and a pause that under non-uniform traffic grows with each fault heard of. */
record FaultFollowingThrottle(
        ToDoubleFunction<HostSignals> threshold,
        ToDoubleFunction<HostSignals> pause,
        ToDoubleFunction<HostSignals> step)
        implements Throttle {
    private static final Parameter<ThrottleDuration> THRESHOLD = ThrottleDuration.parameter(
            "threshold", "The blocking time past which it throttles. If left out, it is derived from the fabric.");
    private static final Parameter<ThrottleDuration> PAUSE = ThrottleDuration.parameter(
            "pause",
            "How long the host then starts no packet, which is the paper's counter. If left out, it is derived from the fabric.");
    private static final Parameter<ThrottleDuration> STEP = ThrottleDuration.parameter(
            "step",
            "What each fault adds to the pause under non-uniform traffic. If left out, it is derived from the fabric.");
    static final CatalogEntry<Factory> ENTRY = CatalogEntry.of(
            "fault_following",
            "After a packet has been blocked past a threshold, the host pauses; under non-uniform traffic, the longer the more faults it has heard of.",
            arguments -> {
                ToDoubleFunction<HostSignals> pause =
                        ThrottleDuration.orElse(arguments.find(PAUSE), DerivedDurations::pause);
                Throttle shared = new FaultFollowingThrottle(
                        ThrottleDuration.orElse(arguments.find(THRESHOLD), DerivedDurations::threshold),
                        pause,
                        ThrottleDuration.orElse(
                                arguments.find(STEP), host -> DerivedDurations.step(pause.applyAsDouble(host), host)));
                return () -> shared;
            },
            THRESHOLD,
            PAUSE,
            STEP);

    @Override
    public long pause(long blocked, HostSignals host) {
        int steps = host.seesUniformTraffic() ? 0 : host.faultsHeard();
        return (double) blocked > threshold.applyAsDouble(host)
                ? Math.round(pause.applyAsDouble(host) + steps * step.applyAsDouble(host))
                : 0;
    }
}
