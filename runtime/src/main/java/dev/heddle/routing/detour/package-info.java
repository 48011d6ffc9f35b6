/** Routings that send packets by way of a random switch, always or under congestion. */
@NullMarked
package dev.heddle.routing.detour;

import org.jspecify.annotations.NullMarked;
