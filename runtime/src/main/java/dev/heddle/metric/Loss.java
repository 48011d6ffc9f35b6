package dev.heddle.metric;

import java.util.Locale;

/** Why a packet was dropped. */
public enum Loss {
    BLOCKED("Those that found their source's queue full."),
    UNREACHABLE("Those with no way to their destination."),
    CUT("Those on a link, or in a switch, as it failed.");

    private final String summary;

    Loss(String summary) {
        this.summary = summary;
    }

    Metric metric() {
        return new Metric("packets.dropped." + name().toLowerCase(Locale.ROOT), Metric.Kind.PACKETS, summary);
    }

    /** For arrays of counts, which are never stored. */
    @SuppressWarnings("EnumOrdinal")
    int index() {
        return ordinal();
    }
}
