/** Imports BookSim 2's configurations. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.booksim;

import org.jspecify.annotations.NullMarked;
