package dev.heddle.workload.job.collective;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.PayloadSizes;
import dev.heddle.value.Clock;
import dev.heddle.workload.job.Ranks;

/** The sizes in steps: bytes on an InfiniBand fabric, and flits on any other. */
final class StepSizes {

    static final Parameter<Long> MESSAGE = Parameter.required("size", PayloadSizes.ANY, "The payload of each message.");
    static final Parameter<Long> BUFFER =
            Parameter.required("size", PayloadSizes.ANY, "The whole buffer of one rank, as nccl-tests prints it.");

    private static final long CHUNK_BYTES = 128 << 10;
    private static final long CHUNK_FLITS = 64;
    static final int MOST_CHUNKS = 1024;

    private StepSizes() {}

    /** Into how many chunks a chain cuts so much data. */
    static int chunks(long size, Ranks ranks) {
        long chunk = ranks.cluster().clock() == Clock.CYCLES ? CHUNK_FLITS : CHUNK_BYTES;
        return (int) Math.max(1, Math.min(MOST_CHUNKS, Rounds.part(size, chunk)));
    }

    /** The share of a buffer that belongs to other ranks, which is the bus factor of most collectives. */
    static double shareOfOthers(Ranks ranks) {
        return (ranks.count() - 1.0) / ranks.count();
    }
}
