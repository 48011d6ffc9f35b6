/** Borrowing thresholds against the static ones, at an equal cost and under bursts that change. */
@NullMarked
package dev.heddle.benchmark.borrowing;

import org.jspecify.annotations.NullMarked;
