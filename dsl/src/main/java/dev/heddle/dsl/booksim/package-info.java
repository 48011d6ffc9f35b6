/** Imports configurations of the BookSim 2 simulator. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.booksim;

import org.jspecify.annotations.NullMarked;
