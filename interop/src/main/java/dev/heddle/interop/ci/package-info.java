/** Diagnostics in the formats of CI services. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.ci;

import org.jspecify.annotations.NullMarked;
