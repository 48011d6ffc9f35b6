/** Switches, hosts and the links between them, generated or wired by hand. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.topology;

import org.jspecify.annotations.NullMarked;
