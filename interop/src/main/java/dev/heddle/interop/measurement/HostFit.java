package dev.heddle.interop.measurement;

import dev.heddle.infiniband.link.LinkRate;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Fits at most four properties of the hosts to at most four sizes of a measurement: its smallest, its largest, and the
 * two that lie a third of the way from either. Each property but the rendezvous size makes one size's time exact, if it can.
 *
 * @param fittedOn the samples that the costs depend on, by rising size
 */
public record HostFit(Measurement measurement, LinkRate link, HostCosts costs, List<Measurement.Sample> fittedOn) {
    /** A message of this size shows the rate of its link, and no library sends it without a rendezvous. */
    static final long LARGE_MESSAGE = 64 << 10;

    private static final int ROUNDS = 30;
    private static final int HALVINGS = 40;
    private static final double LEAST_RATE = 1e-3;
    private static final double LEAST_DELAY = 1e-3;
    private static final double LONGEST_DELAY = 1e9;

    public static HostFit of(Measurement measurement, LinkRate link) {
        List<Measurement.Sample> all = measurement.samples();
        List<Measurement.Sample> four = IntStream.range(0, 4)
                .mapToObj(i -> all.get((int) Math.round(i * (all.size() - 1) / 3.0)))
                .toList();
        Map<HostCosts.Property, Measurement.Sample> targets = targets(measurement, four);
        boolean hasRendezvous =
                measurement.tool().hasRendezvous() && !measurement.operation().isStream();
        List<Measurement.Sample> used = four.stream()
                .filter(sample -> hasRendezvous || targets.containsValue(sample))
                .distinct()
                .toList();
        return (hasRendezvous ? rendezvousSizes(measurement, four) : DoubleStream.of(Double.POSITIVE_INFINITY))
                .mapToObj(size -> new HostFit(
                                measurement, link, HostCosts.NONE.with(HostCosts.Property.RENDEZVOUS_SIZE, size), used)
                        .solved(targets))
                .min(Comparator.comparingLong(fit -> Math.round(1000
                        * used.stream()
                                .mapToDouble(sample -> Math.abs(fit.miss(sample)))
                                .sum())))
                .orElseThrow();
    }

    /** Which size decides each property. No size decides two. */
    private static Map<HostCosts.Property, Measurement.Sample> targets(
            Measurement measurement, List<Measurement.Sample> four) {
        Map<Measurement.Sample, HostCosts.Property> decided = new HashMap<>();
        Predicate<Measurement.Sample> isLarge = sample -> measurement.messageSize(sample.size()) >= LARGE_MESSAGE;
        if (isLarge.test(four.get(3))) {
            decided.put(four.get(3), HostCosts.Property.INJECTION_LIMIT);
        }
        if (measurement.operation().isRing() && measurement.machines().ranksPerHost() > 1) {
            decided.putIfAbsent(four.get(2), HostCosts.Property.MESSAGE_OVERHEAD);
            decided.putIfAbsent(four.get(0), HostCosts.Property.LOCAL_LATENCY);
        } else if (!measurement.operation().isStream()) {
            decided.putIfAbsent(four.get(0), HostCosts.Property.MESSAGE_OVERHEAD);
        } else if (!isLarge.test(four.get(0))) {
            decided.put(four.get(0), HostCosts.Property.MESSAGE_GAP);
        }
        Map<HostCosts.Property, Measurement.Sample> targets = new EnumMap<>(HostCosts.Property.class);
        decided.forEach((sample, property) -> targets.put(property, sample));
        return targets;
    }

    /** The powers of two halfway between the messages of neighbouring sizes, largest first, and then that of a large message. The first wins a tie. */
    private static DoubleStream rendezvousSizes(Measurement measurement, List<Measurement.Sample> four) {
        double[] exponents = four.stream()
                .mapToDouble(sample ->
                        Math.log((double) Math.max(1, measurement.messageSize(sample.size()))) / Math.log(2))
                .toArray();
        return DoubleStream.concat(
                IntStream.of(2, 1, 0)
                        .mapToDouble(i -> Math.pow(2, Math.rint((exponents[i] + exponents[i + 1]) / 2)))
                        .filter(size -> size < LARGE_MESSAGE),
                DoubleStream.of(LARGE_MESSAGE));
    }

    /** Each property changes the other sizes' times a little, so all are solved in turn, round after round. */
    private HostFit solved(Map<HostCosts.Property, Measurement.Sample> targets) {
        HostFit fit = this;
        for (int round = 0; round < ROUNDS; round++) {
            for (Map.Entry<HostCosts.Property, Measurement.Sample> target : targets.entrySet()) {
                fit = fit.solved(target.getKey(), target.getValue());
            }
        }
        return fit;
    }

    /** By bisection of the logarithm. The property is left out if the step is too slow even without it. */
    private HostFit solved(HostCosts.Property property, Measurement.Sample sample) {
        boolean isRate = property == HostCosts.Property.INJECTION_LIMIT;
        double fast = isRate ? 1000 * link.bytesPerPico() : LEAST_DELAY;
        double slow = isRate ? LEAST_RATE : LONGEST_DELAY;
        if (with(property, fast).miss(sample) >= -1e-6) {
            return with(property, HostCosts.NONE.get(property));
        }
        for (int i = 0; i < HALVINGS; i++) {
            double middle = Math.sqrt(fast * slow);
            if (with(property, middle).miss(sample) < 0) {
                fast = middle;
            } else {
                slow = middle;
            }
        }
        return with(property, fast);
    }

    private HostFit with(HostCosts.Property property, double value) {
        return new HostFit(measurement, link, costs.with(property, value), fittedOn);
    }

    /** The share by which the model's time exceeds the measured one. */
    double miss(Measurement.Sample sample) {
        return new ClosedForm(measurement, link, costs).time(sample.size()) / measurement.time(sample) - 1;
    }
}
