/** What follows from a routing without a simulation: credit loops, link loads and forwarding tables. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.routing.analysis;

import org.jspecify.annotations.NullMarked;
