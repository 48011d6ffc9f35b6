package dev.heddle.value;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;

/** Independent random streams from one seed. What a stream gives depends on its key alone, not on any other. */
public final class RandomStreams {
    private RandomStreams() {}

    public static UniformRandomProvider of(long seed, long... key) {
        long mixed = new SplitMix64(seed).nextLong();
        for (long part : key) {
            mixed = new SplitMix64(mixed ^ part).nextLong();
        }
        SplitMix64 expander = new SplitMix64(mixed);
        return new XoRoShiRo128PlusPlus(expander.nextLong(), expander.nextLong());
    }
}
