package dev.heddle.engine.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one port of a host sends.
 *
 * @param sources in the order of their flows
 * @param gates by lane; none if nothing throttles it
 * @param acknowledgements only where the throttle needs them
 */
public record Endpoint(
        int number,
        List<PacketSource> sources,
        List<ThrottleGate> gates,
        @Nullable AcknowledgementQueue acknowledgements) {

    /** Its link has gone down. */
    void dropAll(long now) {
        sources.forEach(source -> source.dropAll(now));
        if (acknowledgements != null) {
            acknowledgements.clear();
        }
    }
}
