package dev.heddle.topology.generator;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The field of q = p^k elements. An element is a polynomial modulo p, numbered by its coefficients as digits to base p.
 * Products go by logarithms to the base x, modulo the first polynomial of which x is a primitive root.
 */
public final class GaloisField {
    private final int order;
    private final int prime;
    private final int[] powers;
    private final int[] logarithms;

    /** The order must be a prime power. O(order^2). */
    public GaloisField(int order) {
        this.order = order;
        prime = leastFactor(order);
        powers = IntStream.range(1, order)
                .mapToObj(this::powersOfX)
                .filter(cycle -> IntStream.of(cycle)
                                .filter(element -> element != 0)
                                .distinct()
                                .count()
                        == order - 1)
                .filter(cycle -> cycle[order - 1] == 1)
                .findFirst()
                .orElseThrow();
        logarithms = new int[order];
        IntStream.range(0, order - 1).forEach(exponent -> logarithms[powers[exponent]] = exponent);
    }

    public static boolean isPrimePower(int number) {
        int prime = leastFactor(number);
        return LongStream.iterate(prime, power -> power <= number, power -> power * prime)
                .anyMatch(power -> power == number);
    }

    /** Rejects a {@code q} that is no order of a field. */
    static void requireOrder(int q, ProblemSite site) {
        if (!isPrimePower(q)) {
            IntUnaryOperator nearest = step -> IntStream.iterate(q, other -> other + step)
                    .filter(GaloisField::isPrimePower)
                    .findFirst()
                    .orElseThrow();
            throw site.reject(
                    Rule.NO_SUCH_GRAPH,
                    "`q` must be a prime or a power of one, but is " + q,
                    "the nearest are %d and %d".formatted(nearest.applyAsInt(-1), nearest.applyAsInt(1)));
        }
    }

    private static int leastFactor(int number) {
        return IntStream.rangeClosed(2, number)
                .filter(factor -> number % factor == 0)
                .findFirst()
                .orElseThrow();
    }

    /** From x^0 to x^(order - 1), where x^k stands for the given element. */
    private int[] powersOfX(int overflow) {
        return IntStream.iterate(1, element -> combine(element * prime % order, overflow, element * prime / order))
                .limit(order)
                .toArray();
    }

    /** a + factor * b, digit by digit. */
    private int combine(int a, int b, int factor) {
        int result = 0;
        for (int place = 1; place < order; place *= prime) {
            result += Math.floorMod(a / place + factor * (b / place), prime) * place;
        }
        return result;
    }

    public int plus(int a, int b) {
        return combine(a, b, 1);
    }

    public int minus(int a, int b) {
        return combine(a, b, -1);
    }

    public int times(int a, int b) {
        return a == 0 || b == 0 ? 0 : power(logarithms[a] + logarithms[b]);
    }

    /** The divisor is not 0. */
    int over(int a, int b) {
        return a == 0 ? 0 : power(logarithms[a] + order - 1 - logarithms[b]);
    }

    /** Of the primitive element. */
    public int power(int exponent) {
        return powers[exponent % (order - 1)];
    }
}
