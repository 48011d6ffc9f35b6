package dev.heddle.workload.traffic;

import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueType;
import dev.heddle.value.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** A weighted choice among whole numbers. It keeps no generator, so all sources share one. */
public final class WeightedChoice {
    static final ValueType<Double> WEIGHT = QuantityTypes.real(1e-9, 1e9, Unit.NONE);

    private final int[] options;
    private final double[] cumulative;
    private final double mean;

    WeightedChoice(int[] options, List<Double> weights) {
        this.options = options;
        cumulative = weights.stream().mapToDouble(Double::doubleValue).toArray();
        for (int i = 1; i < cumulative.length; i++) {
            cumulative[i] += cumulative[i - 1];
        }
        mean = IntStream.range(0, options.length)
                        .mapToDouble(i -> options[i] * weights.get(i))
                        .sum()
                / cumulative[options.length - 1];
    }

    public int pick(UniformRandomProvider random) {
        if (options.length == 1) {
            return options[0];
        }
        int found = Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[options.length - 1]);
        return options[found < 0 ? -found - 1 : found];
    }

    public IntStream options() {
        return IntStream.of(options);
    }

    double mean() {
        return mean;
    }
}
