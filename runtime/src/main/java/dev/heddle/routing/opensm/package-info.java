/** The routing engines of OpenSM 3.3.23, which fill the same tables entry for entry. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.routing.opensm;

import org.jspecify.annotations.NullMarked;
