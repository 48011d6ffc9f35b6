package dev.heddle.workload.traffic;

/** Why a packet was dropped. */
public enum DropCause {
    BLOCKED("Those that found their source's queue full."),
    UNREACHABLE("Those with no way to their destination."),
    CUT("Those on a link, or in a switch, as it failed.");

    private final String summary;

    DropCause(String summary) {
        this.summary = summary;
    }

    public String summary() {
        return summary;
    }

    /** For arrays of counts, which are never stored. */
    @SuppressWarnings("EnumOrdinal")
    public int index() {
        return ordinal();
    }
}
