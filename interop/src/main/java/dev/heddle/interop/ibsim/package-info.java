/** Exports net files for ibsim. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.ibsim;

import org.jspecify.annotations.NullMarked;
