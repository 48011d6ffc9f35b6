package dev.heddle.workload.traffic;

import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueType;
import dev.heddle.value.Unit;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * The generalised exponential distribution (Kouvatsos, 1994): 0 with probability {@code 1 - tau}, and otherwise
 * exponential. As the gap between arrivals it makes Poisson batches of geometric size, {@code 1 / tau} on average.
 *
 * @param scv the squared coefficient of variation; 1 gives the exponential distribution
 */
public record GeneralisedExponential(double scv) {
    public static final ValueType<GeneralisedExponential> SCV =
            QuantityTypes.real(1, 1000, Unit.NONE).map(GeneralisedExponential::new);

    public double tau() {
        return 2 / (scv + 1);
    }

    public Sampler sampler(UniformRandomProvider random) {
        return new Sampler(tau(), random);
    }

    /** Draws from the distribution with mean {@code 1 / rate}. */
    public static final class Sampler {
        private final double tau;
        private final UniformRandomProvider random;
        private final ZigguratSampler.Exponential exponential;

        private Sampler(double tau, UniformRandomProvider random) {
            this.tau = tau;
            this.random = random;
            this.exponential = ZigguratSampler.Exponential.of(random);
        }

        public boolean drawsZero() {
            return tau < 1 && random.nextDouble() >= tau;
        }

        /** A sample that is known not to be 0. */
        public double drawPositive(double rate) {
            return exponential.sample() / (tau * rate);
        }
    }
}
