/** OpenSM's options for congestion control, read and written. */
@NullMarked
package dev.heddle.interop.opensm.congestion;

import org.jspecify.annotations.NullMarked;
