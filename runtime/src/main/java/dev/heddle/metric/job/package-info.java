/** What is measured of jobs, and what explains their times. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.metric.job;

import org.jspecify.annotations.NullMarked;
