package dev.heddle.throttle;

import dev.heddle.api.extension.ThrottleExtension;
import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Extensions;
import dev.heddle.catalog.Family;
import java.util.List;

/** The catalog of throttles. */
public final class Throttles {
    private static final Throttle NEVER = (blocked, node) -> 0;

    /** What {@code none} makes. A run needs no gates for it. */
    public static final Throttle.Factory NONE = () -> NEVER;

    public static final Family<Throttle.Factory> ALL = Extensions.added(
            new Family<>(
                    "throttle",
                    List.of(
                            Entry.of("none", "Hosts send whenever the fabric lets them.", arguments -> NONE),
                            Probabilistic.ENTRY,
                            FaultFollowing.ENTRY,
                            SelfTuning.ENTRY)),
            ThrottleExtension.class,
            ExtendedThrottle::factory);

    private Throttles() {}
}
