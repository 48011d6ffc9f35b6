package dev.heddle.traffic;

import org.apache.commons.rng.UniformRandomProvider;

/** Picks the destination of each packet. Stateless: runs on several threads share it. */
@FunctionalInterface
public interface Destinations {
    int pick(int source, UniformRandomProvider random);
}
