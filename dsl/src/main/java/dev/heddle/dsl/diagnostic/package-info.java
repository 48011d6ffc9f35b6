/** Findings with their place in a text. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.diagnostic;

import org.jspecify.annotations.NullMarked;
