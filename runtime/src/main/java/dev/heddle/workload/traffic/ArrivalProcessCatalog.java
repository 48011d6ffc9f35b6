package dev.heddle.workload.traffic;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.value.Value;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.commons.rng.UniformRandomProvider;

/** The catalog of arrival processes. Each draws the gap to the next packet, so an idle source costs nothing. */
public final class ArrivalProcessCatalog {
    private static final Parameter<Boolean> ALIGNED = Parameter.of(
            "aligned",
            ValueTypes.FLAG,
            new Value.Flag(false),
            "All sources begin at once, not each at a random phase.");

    private static final CatalogEntry<ArrivalProcess> BERNOULLI = CatalogEntry.of(
            "bernoulli", "One independent trial in every cycle.", arguments -> ArrivalProcessCatalog::bernoulli);
    private static final CatalogEntry<ArrivalProcess> PERIODIC = CatalogEntry.of(
            "periodic",
            "Evenly spaced packets.",
            arguments -> (rate, horizon, random) -> periodic(rate, arguments.get(ALIGNED) ? 0 : random.nextDouble()),
            ALIGNED);

    private static final Parameter<GeneralisedExponential> SCV = Parameter.required(
            "scv",
            GeneralisedExponential.SCV,
            "The squared coefficient of variation of the gaps; batches have (scv + 1) / 2 packets on average.");
    private static final CatalogEntry<ArrivalProcess> POISSON =
            CatalogEntry.of("poisson", "Exponential gaps.", arguments -> gaps(new GeneralisedExponential(1)));
    private static final CatalogEntry<ArrivalProcess> GE = CatalogEntry.of(
            "ge(scv = 5)",
            "Generalised exponential gaps: Poisson batches of geometric size.",
            arguments -> gaps(arguments.get(SCV)),
            SCV);

    public static final CatalogFamily<ArrivalProcess> ALL =
            new CatalogFamily<>("arrival process", List.of(BERNOULLI, PERIODIC, OnOffArrivals.ENTRY, POISSON, GE));

    private ArrivalProcessCatalog() {}

    private static LongSupplier bernoulli(double rate, long horizon, UniformRandomProvider random) {
        BernoulliTrials trials = new BernoulliTrials(rate);
        return new LongSupplier() {
            private long time = -1;

            @Override
            public long getAsLong() {
                time = Math.min(ArrivalProcess.NEVER, time + trials.untilSuccess(random));
                return time;
            }
        };
    }

    private static ArrivalProcess gaps(GeneralisedExponential gaps) {
        return (rate, horizon, random) -> new LongSupplier() {
            private final GeneralisedExponential.Sampler sampler = gaps.sampler(random);
            private double next = sampler.drawPositive(rate);

            @Override
            public long getAsLong() {
                long time = Math.min(ArrivalProcess.NEVER, (long) next);
                next += sampler.drawsZero() ? 0 : sampler.drawPositive(rate);
                return time;
            }
        };
    }

    private static LongSupplier periodic(double rate, double phase) {
        return new LongSupplier() {
            private long count;

            @Override
            public long getAsLong() {
                // The factor keeps a period such as 1 / 0.1 from falling just short of its whole number.
                return Math.min(ArrivalProcess.NEVER, (long) (((double) count++ + phase) / rate * (1 + 1e-15)));
            }
        };
    }
}
