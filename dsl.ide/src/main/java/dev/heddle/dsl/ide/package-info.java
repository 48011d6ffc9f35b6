/** Editor services for the .fabric language. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.ide;

import org.jspecify.annotations.NullMarked;
