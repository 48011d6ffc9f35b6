package dev.heddle.throttle;

import dev.heddle.api.extension.ThrottleExtension;
import java.util.Map;

/** A user's throttle at one host. */
record ExtensionThrottle(ThrottleExtension.Pacing pacing) implements Throttle {
    /** Longer than any run, and far from overflow. */
    private static final long FOR_EVER = 1L << 60;

    static Factory factory(ThrottleExtension extension, Map<String, Double> arguments) {
        return () -> new ExtensionThrottle(extension.create(arguments));
    }

    @Override
    public long pause(long blocked, HostSignals host) {
        return Math.max(0, Math.min(FOR_EVER, pacing.pause(blocked, host)));
    }
}
