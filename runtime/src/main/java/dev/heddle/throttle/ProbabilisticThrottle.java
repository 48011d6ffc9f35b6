package dev.heddle.throttle;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;

/**
 * The earlier method of the fault-following paper's authors. The waits that it draws for a packet's flits are served
 * together before that packet starts, so that a slow packet holds no channels.
 */
record ProbabilisticThrottle(ThrottleDuration threshold, ThrottleDuration unevenThreshold, double probability)
        implements Throttle {
    private static final Parameter<ThrottleDuration> THRESHOLD = ThrottleDuration.parameter(
            "threshold", 2, "The blocking time past which it throttles under uniform traffic.");
    private static final Parameter<ThrottleDuration> UNEVEN_THRESHOLD =
            ThrottleDuration.parameter("non_uniform_threshold", 1, "The same under other traffic.");
    private static final Parameter<Double> PROBABILITY = Parameter.of(
            "probability",
            QuantityTypes.real(0.001, 1, Unit.NONE),
            Quantity.of(0.06, Unit.NONE),
            "That a throttled flit leaves in a cycle.");

    static final CatalogEntry<Factory> ENTRY = CatalogEntry.of(
            "probabilistic",
            "After a packet has been blocked past a threshold, the flits of the next leave only with a set probability.",
            arguments -> {
                Throttle shared = new ProbabilisticThrottle(
                        arguments.get(THRESHOLD), arguments.get(UNEVEN_THRESHOLD), arguments.get(PROBABILITY));
                return () -> shared;
            },
            THRESHOLD,
            UNEVEN_THRESHOLD,
            PROBABILITY);

    @Override
    public long pause(long blocked, HostSignals node) {
        ThrottleDuration limit = node.seesUniformTraffic() ? threshold : unevenThreshold;
        if (blocked <= limit.ticks(node)) {
            return 0;
        }
        double refusals = 0;
        for (int flit = 0; flit < node.packetFlits(); flit++) {
            refusals += Math.floor(StrictMath.log1p(-node.random().nextDouble()) / StrictMath.log1p(-probability));
        }
        return Math.round(refusals * node.packetTime() / node.packetFlits());
    }
}
