package dev.heddle.throttle;

import dev.heddle.api.extension.ThrottleExtension;
import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.CatalogFamily;
import dev.heddle.catalog.ExtensionLoader;
import java.util.List;

/** The catalog of throttles. */
public final class ThrottleCatalog {
    private static final Throttle NEVER = (blocked, host) -> 0;

    /** What {@code none} makes. A run needs no gates for it. */
    public static final Throttle.Factory NONE = () -> NEVER;

    public static final CatalogFamily<Throttle.Factory> ALL = ExtensionLoader.added(
            new CatalogFamily<>(
                    "throttle",
                    List.of(
                            CatalogEntry.of("none", "Hosts send whenever the fabric lets them.", arguments -> NONE),
                            ProbabilisticThrottle.ENTRY,
                            FaultFollowingThrottle.ENTRY,
                            SelfTuningThrottle.ENTRY,
                            CongestionControl.ENTRY)),
            ThrottleExtension.class,
            ExtensionThrottle::factory);

    private ThrottleCatalog() {}
}
