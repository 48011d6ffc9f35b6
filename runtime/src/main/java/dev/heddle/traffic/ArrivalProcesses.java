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

    public static final Family<Arrivals> ALL =
            new Family<>("arrival process", List.of(BERNOULLI, PERIODIC, OnOff.ENTRY));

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
