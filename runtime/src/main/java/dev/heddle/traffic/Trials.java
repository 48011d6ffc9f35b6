package dev.heddle.traffic;

import org.apache.commons.rng.UniformRandomProvider;

/** Bernoulli trials, skipped in one draw. {@link StrictMath} gives the same bits on every machine. */
final class Trials {
    private final double scale;

    Trials(double success) {
        scale = success >= 1 ? 0 : -1 / StrictMath.log1p(-success);
    }

    /** The trials up to and including the next success: the ceiling of an exponential is geometric. */
    long untilSuccess(UniformRandomProvider random) {
        return 1 + (long) Math.min((double) Arrivals.NEVER, -StrictMath.log(1 - random.nextDouble()) * scale);
    }
}
