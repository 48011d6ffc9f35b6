/** Schedules in the GOAL text format (Hoefler, Siebert and Lumsdaine, 2009). Internal: not part of the offered API. */
@NullMarked
package dev.heddle.workload.job.goal;

import org.jspecify.annotations.NullMarked;
