package dev.heddle.workload.traffic;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Where a pattern sends packets. Stateless: runs on several threads share it.
 *
 * @param picker draws a packet's destination
 * @param share the probability of each outcome of that draw, for the rules
 * @param targets the distinct endpoints that a source may send to
 * @param group a number that sources have in common only if their shares are the same
 */
public record DestinationDistribution(Picker picker, Share share, IntFunction<int[]> targets, IntUnaryOperator group) {
    @FunctionalInterface
    public interface Picker {
        int pick(int source, UniformRandomProvider random);
    }

    @FunctionalInterface
    public interface Share {
        double of(int source, int destination);
    }

    static DestinationDistribution fixed(int[] destinations) {
        return new DestinationDistribution(
                (source, random) -> destinations[source],
                (source, destination) -> destinations[source] == destination ? 1 : 0,
                source -> new int[] {destinations[source]},
                source -> source);
    }

    /** One of a few equally likely options, each a function of the source and of its own index. */
    static DestinationDistribution amongFew(int options, IntBinaryOperator option) {
        return new DestinationDistribution(
                (source, random) -> option.applyAsInt(source, random.nextInt(options)),
                (source, destination) -> (double) IntStream.range(0, options)
                                .filter(i -> option.applyAsInt(source, i) == destination)
                                .count()
                        / options,
                source -> IntStream.range(0, options)
                        .map(i -> option.applyAsInt(source, i))
                        .distinct()
                        .toArray(),
                source -> source);
    }

    /** Any of so many consecutive endpoints, from a first that depends on the source. */
    static DestinationDistribution amongRow(int size, IntUnaryOperator first) {
        return new DestinationDistribution(
                (source, random) -> first.applyAsInt(source) + random.nextInt(size),
                (source, destination) ->
                        destination >= first.applyAsInt(source) && destination < first.applyAsInt(source) + size
                                ? 1.0 / size
                                : 0,
                source -> IntStream.range(first.applyAsInt(source), first.applyAsInt(source) + size)
                        .toArray(),
                first);
    }

    /** The same weighted targets for every source. */
    static DestinationDistribution weighted(int[] targets, List<Double> weights, int endpoints) {
        WeightedChoice choice = new WeightedChoice(targets, weights);
        double total = weights.stream().mapToDouble(Double::doubleValue).sum();
        double[] shares = new double[endpoints];
        IntStream.range(0, targets.length).forEach(i -> shares[targets[i]] = weights.get(i) / total);
        return new DestinationDistribution(
                (source, random) -> choice.pick(random),
                (source, destination) -> shares[destination],
                source -> targets,
                source -> 0);
    }
}
