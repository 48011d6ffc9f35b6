/** Divides an engine among threads, with the same results however many there are. */
@NullMarked
package dev.heddle.engine.parallel;

import org.jspecify.annotations.NullMarked;
