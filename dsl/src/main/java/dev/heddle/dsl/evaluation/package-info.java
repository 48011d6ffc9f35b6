/** Evaluates expressions to values, with units checked. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.evaluation;

import org.jspecify.annotations.NullMarked;
