package dev.heddle.throttle;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;

/** The paper's method: one threshold, and a pause that under non-uniform traffic grows with each fault heard of. */
record FaultFollowingThrottle(ThrottleDuration threshold, ThrottleDuration pause, ThrottleDuration step)
        implements Throttle {
    private static final Parameter<ThrottleDuration> THRESHOLD =
            ThrottleDuration.parameter("threshold", 2, "The blocking time past which it throttles.");
    private static final Parameter<ThrottleDuration> PAUSE =
            ThrottleDuration.parameter("pause", 16, "How long the host then starts no packet: the paper's counter.");
    private static final Parameter<ThrottleDuration> STEP =
            ThrottleDuration.parameter("step", 2, "What each fault adds to the pause under non-uniform traffic.");

    static final CatalogEntry<Factory> ENTRY = CatalogEntry.of(
            "fault_following",
            "After a packet has been blocked past a threshold, the host pauses; under non-uniform traffic, the longer the more faults it has heard of.",
            arguments -> {
                Throttle shared =
                        new FaultFollowingThrottle(arguments.get(THRESHOLD), arguments.get(PAUSE), arguments.get(STEP));
                return () -> shared;
            },
            THRESHOLD,
            PAUSE,
            STEP);

    @Override
    public long pause(long blocked, HostSignals node) {
        int steps = node.seesUniformTraffic() ? 0 : node.faultsHeard();
        return blocked > threshold.ticks(node) ? pause.ticks(node) + steps * step.ticks(node) : 0;
    }
}
