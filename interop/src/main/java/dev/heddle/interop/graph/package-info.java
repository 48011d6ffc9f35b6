/** Edge lists, DIMACS, DOT and cable lists. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.graph;

import org.jspecify.annotations.NullMarked;
