/** Routings that do arithmetic on the coordinates of a mesh, a torus or another grid. */
@NullMarked
package dev.heddle.routing.grid;

import org.jspecify.annotations.NullMarked;
