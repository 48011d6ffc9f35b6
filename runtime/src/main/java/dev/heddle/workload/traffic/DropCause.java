package dev.heddle.workload.traffic;

/** Why a packet was dropped. */
public enum DropCause {
    BLOCKED("The packets that found their source's queue full."),
    UNREACHABLE("The packets that had no way to their destination."),
    CUT("The packets that were on a link or in a switch when it failed.");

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
