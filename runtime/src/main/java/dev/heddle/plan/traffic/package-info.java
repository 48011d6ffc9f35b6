/** Fits the traffics of an experiment to its fabric. */
@NullMarked
package dev.heddle.plan.traffic;

import org.jspecify.annotations.NullMarked;
