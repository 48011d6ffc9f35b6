/** Drawings of fabrics and floors. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.diagram;

import org.jspecify.annotations.NullMarked;
