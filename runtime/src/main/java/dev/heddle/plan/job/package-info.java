/** Places the jobs of an experiment on hosts, and applies their rules. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.plan.job;

import org.jspecify.annotations.NullMarked;
