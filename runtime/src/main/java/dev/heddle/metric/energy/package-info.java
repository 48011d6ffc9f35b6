/** The energy that a flit fabric uses. */
@NullMarked
package dev.heddle.metric.energy;

import org.jspecify.annotations.NullMarked;
