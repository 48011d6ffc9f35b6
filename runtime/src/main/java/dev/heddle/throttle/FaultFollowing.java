package dev.heddle.throttle;

import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;

/** The paper's method: one threshold, and a pause that under non-uniform traffic grows with each fault heard of. */
record FaultFollowing(Span threshold, Span pause, Span step) implements Throttle {
    private static final Parameter<Span> THRESHOLD =
            Span.parameter("threshold", 2, "The blocking time past which it throttles.");
    private static final Parameter<Span> PAUSE =
            Span.parameter("pause", 16, "How long the host then starts no packet: the paper's counter.");
    private static final Parameter<Span> STEP =
            Span.parameter("step", 2, "What each fault adds to the pause under non-uniform traffic.");

    static final Entry<Factory> ENTRY = Entry.of(
            "fault_following",
            "After a packet has been blocked past a threshold, the host pauses; under non-uniform traffic, the longer the more faults it has heard of.",
            arguments -> {
                Throttle shared =
                        new FaultFollowing(arguments.get(THRESHOLD), arguments.get(PAUSE), arguments.get(STEP));
                return () -> shared;
            },
            THRESHOLD,
            PAUSE,
            STEP);

    @Override
    public long pause(long blocked, Node node) {
        int steps = node.seesUniformTraffic() ? 0 : node.faultsHeard();
        return blocked > threshold.ticks(node) ? pause.ticks(node) + steps * step.ticks(node) : 0;
    }
}
