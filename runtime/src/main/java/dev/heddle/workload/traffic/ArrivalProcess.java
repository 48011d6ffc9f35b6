package dev.heddle.workload.traffic;

import java.util.function.LongSupplier;
import org.apache.commons.rng.UniformRandomProvider;

/** When a source creates packets. */
@FunctionalInterface
public interface ArrivalProcess {
    /** Later than any run lasts. */
    long NEVER = Long.MAX_VALUE / 4;

    /**
     * One source's creation times, counted from its start and never falling.
     *
     * @param rate the mean number of packets per tick, above 0
     * @param horizon times from here on may all be given as {@link #NEVER}
     */
    LongSupplier start(double rate, long horizon, UniformRandomProvider random);

    /** How many times its mean rate a source sends while it is active. */
    default double peakFactor() {
        return 1;
    }
}
