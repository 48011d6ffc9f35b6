/** Racks on a floor: where switches stand, and what their cables measure and cost. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.layout;

import org.jspecify.annotations.NullMarked;
