/** OpenSM's options: what it makes of a file, what is wrong with one, and the way from and to a `qos`. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.opensm;

import org.jspecify.annotations.NullMarked;
