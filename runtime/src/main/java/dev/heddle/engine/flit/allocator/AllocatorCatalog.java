package dev.heddle.engine.flit.allocator;

import dev.heddle.catalog.CatalogFamily;
import java.util.List;

/** The catalog of allocators. */
public final class AllocatorCatalog {
    public static final CatalogFamily<Allocator.Factory> ALL =
            new CatalogFamily<>("allocator", List.of(IslipAllocator.ENTRY, SeparableInputFirstAllocator.ENTRY));

    private AllocatorCatalog() {}
}
