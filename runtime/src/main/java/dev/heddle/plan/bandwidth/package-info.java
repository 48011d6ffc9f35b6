/** What a fabric can carry, found without a simulation: its bisection, its busiest links, and its worst failures. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.plan.bandwidth;

import org.jspecify.annotations.NullMarked;
