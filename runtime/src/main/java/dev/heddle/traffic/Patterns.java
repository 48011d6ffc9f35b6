package dev.heddle.traffic;

import dev.heddle.api.extension.PatternExtension;
import dev.heddle.catalog.Extensions;
import dev.heddle.catalog.Family;
import java.util.List;

/** The catalog of traffic patterns. */
public final class Patterns {
    public static final Family<TrafficPattern> ALL = Extensions.added(
            new Family<>(
                    "pattern",
                    List.of(
                            RandomPatterns.UNIFORM,
                            Permutations.BIT_COMPLEMENT,
                            Permutations.BIT_REVERSAL,
                            Permutations.SHUFFLE,
                            Permutations.TRANSPOSE,
                            Permutations.TORNADO,
                            Permutations.NEIGHBOR,
                            Permutations.RANDOM,
                            RandomPatterns.HOTSPOT,
                            RandomPatterns.BACKGROUND,
                            RandomPatterns.DIAGONAL,
                            RandomPatterns.ASYMMETRIC,
                            RandomPatterns.NEXT_GROUP)),
            PatternExtension.class,
            ExtendedPattern::new);

    private Patterns() {}
}
