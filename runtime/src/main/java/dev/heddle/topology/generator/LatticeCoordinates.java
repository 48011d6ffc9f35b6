package dev.heddle.topology.generator;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.SwitchDistances;
import dev.heddle.value.Quantity;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Mixed-radix coordinates of switch numbers; dimension 0 is the lowest digit. */
public record LatticeCoordinates(List<Integer> radices) {
    public static final int MAX_DIMENSIONS = 20;
    static final Parameter<List<Integer>> RADICES = Parameter.required(
            "radices",
            ValueTypes.nonEmptyList(QuantityTypes.count(2, Network.MAX_NODES)),
            "Switches along each dimension.");
    static final Parameter<Integer> HOSTS =
            Parameter.of("hosts", QuantityTypes.count(1, Network.MAX_RADIX), Quantity.of(1), "Hosts on each switch.");

    public int dimensions() {
        return radices.size();
    }

    public int radix(int dimension) {
        return radices.get(dimension);
    }

    /** Rejects a list that has another length than the dimensions. */
    public void requireOneEach(int given, String needs, ProblemSite site) {
        if (given != dimensions()) {
            throw site.reject(Rule.WRONG_TYPE, "%s for each of the %d dimensions".formatted(needs, dimensions()), "");
        }
    }

    /** The lowest dimension in which two distinct switches differ. */
    public int dimensionBetween(int switchId, int other) {
        return IntStream.range(0, dimensions())
                .filter(d -> switchId / stride(d) % radix(d) != other / stride(d) % radix(d))
                .findFirst()
                .orElseThrow();
    }

    /** A double, so that it can be checked before it overflows. */
    public double size() {
        return radices.stream().mapToDouble(Integer::doubleValue).reduce(1, (a, b) -> a * b);
    }

    /** The difference between the numbers of neighbours along a dimension. */
    public int stride(int dimension) {
        int stride = 1;
        for (int d = 0; d < dimension; d++) {
            stride *= radix(d);
        }
        return stride;
    }

    /** Switch s's coordinate in dimension d stands at {@code s * dimensions + d}; it spares routing its divisions. */
    public int[] coordinates() {
        int dimensions = dimensions();
        int[] table = new int[((int) size()) * dimensions];
        for (int i = 0, rest = 0; i < table.length; i++) {
            int dimension = i % dimensions;
            rest = dimension == 0 ? i / dimensions : rest / radix(dimension - 1);
            table[i] = rest % radix(dimension);
        }
        return table;
    }

    /** In a product of graphs distances add, so each dimension needs only its own diameter and mean, self included. */
    SwitchDistances distances(IntUnaryOperator diameter, IntToDoubleFunction mean) {
        double sum = radices.stream().mapToDouble(mean::applyAsDouble).sum();
        return new SwitchDistances(
                radices.stream().mapToInt(diameter::applyAsInt).sum(), sum * size() / (size() - 1));
    }
}
