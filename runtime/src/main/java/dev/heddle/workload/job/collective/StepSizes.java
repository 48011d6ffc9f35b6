package dev.heddle.workload.job.collective;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.value.Clock;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.workload.job.Ranks;

/** The sizes in steps: bytes on an InfiniBand fabric, and flits on any other. */
final class StepSizes {
    static final long MAX_BYTES = 1L << 40;

    private static final ValueType<Double> STATED = QuantityTypes.span(
            QuantityTypes.Bounds.real(0, 1_000_000_000, Unit.FLITS),
            new QuantityTypes.Bounds(
                    Quantity.of(0, Unit.BYTES),
                    Quantity.of(MAX_BYTES, Unit.BYTES).in(Unit.GIBIBYTES),
                    false));

    /** Rounded up, because a size is often a part of another. */
    private static final ValueType<Long> SIZE = ValueTypes.of(STATED.describe(), STATED::conform, value -> {
        Quantity size = (Quantity) value;
        return (long) Math.ceil((size.dimension() == Dimension.DATA ? size.in(Unit.BYTES) : size)
                .amount()
                .doubleValue());
    });

    static final Parameter<Long> MESSAGE = Parameter.required("size", SIZE, "The payload of each message.");
    static final Parameter<Long> BUFFER =
            Parameter.required("size", SIZE, "The whole buffer of one rank, as nccl-tests prints it.");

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
