package dev.heddle.traffic;

import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Family;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Types;
import dev.heddle.value.Value;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.commons.rng.UniformRandomProvider;

/** The catalog of arrival processes. Each draws the gap to the next packet, so an idle source costs nothing. */
public final class ArrivalProcesses {
    private static final Parameter<Boolean> ALIGNED = Parameter.of(
            "aligned", Types.FLAG, new Value.Flag(false), "All sources begin at once, not each at a random phase.");

    private static final Entry<Arrivals> BERNOULLI =
            Entry.of("bernoulli", "One independent trial in every cycle.", arguments -> ArrivalProcesses::bernoulli);
    private static final Entry<Arrivals> PERIODIC = Entry.of(
            "periodic",
            "Evenly spaced packets.",
            arguments -> (rate, horizon, random) -> periodic(rate, arguments.get(ALIGNED) ? 0 : random.nextDouble()),
            ALIGNED);

    private static final Parameter<GeDistribution> SCV = Parameter.required(
            "scv",
            GeDistribution.SCV,
            "The squared coefficient of variation of the gaps; batches have (scv + 1) / 2 packets on average.");
    private static final Entry<Arrivals> POISSON =
            Entry.of("poisson", "Exponential gaps.", arguments -> gaps(new GeDistribution(1)));
    private static final Entry<Arrivals> GE = Entry.of(
            "ge(scv = 5)",
            "Generalised exponential gaps: Poisson batches of geometric size.",
            arguments -> gaps(arguments.get(SCV)),
            SCV);

    public static final Family<Arrivals> ALL =
            new Family<>("arrival process", List.of(BERNOULLI, PERIODIC, OnOff.ENTRY, POISSON, GE));

    private ArrivalProcesses() {}

    private static LongSupplier bernoulli(double rate, long horizon, UniformRandomProvider random) {
        Trials trials = new Trials(rate);
        return new LongSupplier() {
            private long time = -1;

            @Override
            public long getAsLong() {
                time = Math.min(Arrivals.NEVER, time + trials.untilSuccess(random));
                return time;
            }
        };
    }

    private static Arrivals gaps(GeDistribution gaps) {
        return (rate, horizon, random) -> new LongSupplier() {
            private final GeDistribution.Sampler sampler = gaps.sampler(random);
            private double next = sampler.drawPositive(rate);

            @Override
            public long getAsLong() {
                long time = (long) Math.min((double) Arrivals.NEVER, next);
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
                return (long) Math.min((double) Arrivals.NEVER, ((double) count++ + phase) / rate * (1 + 1e-15));
            }
        };
    }
}
