/** Checks, imports and exports OpenSM's options, and exports its forwarding tables. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.opensm;

import org.jspecify.annotations.NullMarked;
