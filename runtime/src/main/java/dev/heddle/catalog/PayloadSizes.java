package dev.heddle.catalog;

import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;

/** The sizes of jobs' messages and buffers: bytes on an InfiniBand fabric, and flits on any other. */
public final class PayloadSizes {
    public static final long MAX_BYTES = 1L << 40;

    private static final ValueType<Double> STATED = QuantityTypes.span(
            QuantityTypes.Bounds.real(0, 1_000_000_000, Unit.FLITS),
            new QuantityTypes.Bounds(
                    Quantity.of(0, Unit.BYTES),
                    Quantity.of(MAX_BYTES, Unit.BYTES).in(Unit.GIBIBYTES),
                    false));

    /** Rounded up, because a size is often a part of another. */
    public static final ValueType<Long> ANY = ValueTypes.of(STATED.describe(), STATED::conform, value -> {
        Quantity size = (Quantity) value;
        return (long) Math.ceil((size.dimension() == Dimension.DATA ? size.in(Unit.BYTES) : size)
                .amount()
                .doubleValue());
    });

    private PayloadSizes() {}
}
