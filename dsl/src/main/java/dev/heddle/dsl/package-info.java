/** The .fabric language, set up for Xtext. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl;

import org.jspecify.annotations.NullMarked;
