/** The flat tables of the flit engine: buffers, credits, packets and links. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.engine.flit.state;

import org.jspecify.annotations.NullMarked;
