/** Compares two sets of results. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.study.compare;

import org.jspecify.annotations.NullMarked;
