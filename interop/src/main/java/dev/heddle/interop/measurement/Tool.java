package dev.heddle.interop.measurement;

/** A suite of benchmarks. */
public enum Tool {
    PERFTEST(128),
    OSU(64),
    NCCL_TESTS(1);

    private final int window;

    Tool(int window) {
        this.window = window;
    }

    /** The messages that its bandwidth tests have under way, unless they are told otherwise. */
    int window() {
        return window;
    }

    /** MPI and NCCL ask the receiver before they send a large message. Plain verbs do not. */
    boolean hasRendezvous() {
        return this != PERFTEST;
    }

    TableReader reader() {
        return switch (this) {
            case PERFTEST -> new PerftestReader();
            case OSU -> new OsuReader();
            case NCCL_TESTS -> new NcclTestsReader();
        };
    }
}
