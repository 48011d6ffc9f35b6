package dev.heddle.workload.traffic;

import org.apache.commons.rng.UniformRandomProvider;

/**
 * Bernoulli trials, skipped in one draw. {@link StrictMath} gives the same bits on every machine but is slow, so it is
 * asked only where the last bits of a logarithm could change the count.
 */
final class BernoulliTrials {
    private static final double LAST_BITS = 0x1p-48;

    private final double scale;

    BernoulliTrials(double success) {
        scale = success >= 1 ? 0 : -1 / StrictMath.log1p(-success);
    }

    /** The trials up to and including the next success: the ceiling of an exponential is geometric. */
    long untilSuccess(UniformRandomProvider random) {
        double uniform = 1 - random.nextDouble();
        double gap = -Math.log(uniform) * scale;
        if (Math.abs(gap - Math.rint(gap)) <= gap * LAST_BITS) {
            gap = -StrictMath.log(uniform) * scale;
        }
        return 1 + (long) Math.min((double) ArrivalProcess.NEVER, gap);
    }
}
