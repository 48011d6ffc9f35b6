package dev.heddle.api.extension;

import java.util.Map;

/** A traffic pattern. */
public interface PatternExtension extends Extension {
    /** Throw {@link IllegalArgumentException} if the fabric does not fit; users see its message at the pattern's place. */
    Targets fit(FabricView fabric, Map<String, Double> arguments);

    @FunctionalInterface
    interface Targets {
        /** The hosts among which each packet of a source draws evenly: at least one, and a host may repeat. */
        int[] of(int source);
    }
}
