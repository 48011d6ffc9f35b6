/** Regular graphs with a rotational symmetry: their distances, and the search for short ones. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.graph;

import org.jspecify.annotations.NullMarked;
