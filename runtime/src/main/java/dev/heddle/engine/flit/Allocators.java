package dev.heddle.engine.flit;

import dev.heddle.catalog.Family;
import java.util.List;

/** The catalog of allocators. */
public final class Allocators {
    public static final Family<Allocator.Factory> ALL =
            new Family<>("allocator", List.of(Islip.ENTRY, SeparableInputFirst.ENTRY));

    private Allocators() {}
}
