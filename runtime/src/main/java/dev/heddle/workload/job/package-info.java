/** Closed-loop work: jobs, their ranks, and the messages between those. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.workload.job;

import org.jspecify.annotations.NullMarked;
