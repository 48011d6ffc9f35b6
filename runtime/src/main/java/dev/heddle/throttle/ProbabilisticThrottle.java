package dev.heddle.throttle;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.value.Unit;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * The earlier method of the fault-following paper's authors. The waits that it draws for a packet's flits are served
 * together before that packet starts, so that a slow packet holds no channels.
 */
record ProbabilisticThrottle(
        ToDoubleFunction<HostSignals> threshold,
        ToDoubleFunction<HostSignals> unevenThreshold,
        Optional<Double> probability)
        implements Throttle {
    private static final Parameter<ThrottleDuration> THRESHOLD = ThrottleDuration.parameter(
            "threshold",
            "The blocking time past which it throttles under uniform traffic. If left out, it is derived from the fabric.");
    private static final Parameter<ThrottleDuration> UNEVEN_THRESHOLD = ThrottleDuration.parameter(
            "non_uniform_threshold",
            "The blocking time past which it throttles under other traffic. If left out, it is derived from the fabric.");
    private static final Parameter<Double> PROBABILITY = Parameter.optional(
            "probability",
            QuantityTypes.real(0.001, 1, Unit.NONE),
            "The probability that a throttled flit leaves in a cycle. If left out, it is derived from the fabric.");
    static final CatalogEntry<Factory> ENTRY = CatalogEntry.of(
            "probabilistic",
            "After a packet has been blocked past a threshold, the flits of the next leave only with a set probability.",
            arguments -> {
                ToDoubleFunction<HostSignals> threshold =
                        ThrottleDuration.orElse(arguments.find(THRESHOLD), DerivedDurations::threshold);
                Throttle shared = new ProbabilisticThrottle(
                        threshold,
                        ThrottleDuration.orElse(
                                arguments.find(UNEVEN_THRESHOLD),
                                host -> DerivedDurations.unevenThreshold(threshold.applyAsDouble(host))),
                        arguments.find(PROBABILITY));
                return () -> shared;
            },
            THRESHOLD,
            UNEVEN_THRESHOLD,
            PROBABILITY);

    @Override
    public long pause(long blocked, HostSignals host) {
        if ((double) blocked <= (host.seesUniformTraffic() ? threshold : unevenThreshold).applyAsDouble(host)) {
            return 0;
        }
        double chance = probability.orElseGet(() -> DerivedDurations.probability(host));
        double refusals = 0;
        for (int flit = 0; flit < host.packetFlits(); flit++) {
            refusals += Math.floor(StrictMath.log1p(-host.random().nextDouble()) / StrictMath.log1p(-chance));
        }
        return Math.round(refusals * host.packetTime() / host.packetFlits());
    }
}
