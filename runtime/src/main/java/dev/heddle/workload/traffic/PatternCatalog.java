package dev.heddle.workload.traffic;

import dev.heddle.api.extension.PatternExtension;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.ExtensionLoader;
import java.util.List;

/** The catalog of traffic patterns. */
public final class PatternCatalog {
    public static final CatalogFamily<TrafficPattern> ALL = ExtensionLoader.added(
            new CatalogFamily<>(
                    "pattern",
                    List.of(
                            RandomPatterns.UNIFORM,
                            PermutationPatterns.BIT_COMPLEMENT,
                            PermutationPatterns.BIT_REVERSAL,
                            PermutationPatterns.SHUFFLE,
                            PermutationPatterns.TRANSPOSE,
                            PermutationPatterns.TORNADO,
                            PermutationPatterns.NEIGHBOR,
                            PermutationPatterns.RANDOM,
                            RandomPatterns.HOTSPOT,
                            RandomPatterns.BACKGROUND,
                            RandomPatterns.DIAGONAL,
                            RandomPatterns.ASYMMETRIC,
                            RandomPatterns.NEXT_GROUP,
                            WorstCasePattern.ENTRY)),
            PatternExtension.class,
            ExtensionPattern::new);

    private PatternCatalog() {}
}
