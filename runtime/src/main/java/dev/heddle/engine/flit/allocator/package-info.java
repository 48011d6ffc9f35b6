/** The allocators of a flit switch, one class for each, and their catalog. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.engine.flit.allocator;

import org.jspecify.annotations.NullMarked;
