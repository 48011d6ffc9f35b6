/** The steps of a job's work: a class for each collective and each algorithm. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.workload.job.collective;

import org.jspecify.annotations.NullMarked;
