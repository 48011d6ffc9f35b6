package dev.heddle.engine.host.loop;

import java.util.Comparator;

/**
 * A packet of a closed loop has arrived, or is lost.
 *
 * @param time from which hosts can act on that
 */
public record PacketEnd(long time, int flow, int source, int destination, int ticket, long created, boolean isLost) {
    /** It does not depend on which region reported first. */
    static final Comparator<PacketEnd> ORDER = Comparator.comparingLong(PacketEnd::time)
            .thenComparingInt(PacketEnd::flow)
            .thenComparingInt(PacketEnd::source)
            .thenComparingInt(PacketEnd::destination)
            .thenComparingLong(PacketEnd::created);
}
