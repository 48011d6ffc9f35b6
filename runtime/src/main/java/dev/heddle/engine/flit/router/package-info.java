/** The stages of an input-queued wormhole switch, and the flits under way between switches. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.engine.flit.router;

import org.jspecify.annotations.NullMarked;
