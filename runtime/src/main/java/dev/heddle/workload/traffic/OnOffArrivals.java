package dev.heddle.workload.traffic;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueType;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import java.util.function.LongSupplier;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * A two-state Markov source: Bernoulli arrivals while on, none while off.
 *
 * @param on the mean ticks of a burst
 * @param off the mean ticks of a pause
 */
record OnOffArrivals(double on, double off) implements ArrivalProcess {
    private static final ValueType<Double> MEAN = QuantityTypes.span(
            QuantityTypes.Bounds.real(1, 1e9, Unit.CYCLES),
            new QuantityTypes.Bounds(Quantity.of(1, Unit.NANOSECONDS), Quantity.of(1000, Unit.SECONDS), false));
    private static final Parameter<Double> ON = Parameter.required("on", MEAN, "The mean length of a burst.");
    private static final Parameter<Double> OFF = Parameter.required("off", MEAN, "The mean length of a pause.");

    static final CatalogEntry<ArrivalProcess> ENTRY = CatalogEntry.of(
            "on_off(on = 20 cycles, off = 80 cycles)",
            "Bursts and pauses of random length. Bursts are dense enough to give the traffic's mean load.",
            arguments -> new OnOffArrivals(arguments.get(ON), arguments.get(OFF)),
            ON,
            OFF);

    @Override
    public double peakFactor() {
        return (on + off) / on;
    }

    @Override
    public LongSupplier start(double rate, long horizon, UniformRandomProvider random) {
        BernoulliTrials packets = new BernoulliTrials(rate * peakFactor());
        BernoulliTrials bursts = new BernoulliTrials(1 / on);
        BernoulliTrials pauses = new BernoulliTrials(1 / off);
        return new LongSupplier() {
            // Both states are memoryless, so starting in one with its long-run probability is stationary.
            private long time = (random.nextDouble() * peakFactor() < 1 ? 0 : pauses.untilSuccess(random)) - 1;
            private long burstLeft = bursts.untilSuccess(random);

            @Override
            public long getAsLong() {
                long gap = packets.untilSuccess(random);
                while (gap > burstLeft && time < horizon) {
                    gap -= burstLeft;
                    time += burstLeft + pauses.untilSuccess(random);
                    burstLeft = bursts.untilSuccess(random);
                }
                burstLeft -= gap;
                time = time < horizon ? time + gap : NEVER;
                return time;
            }
        };
    }
}
