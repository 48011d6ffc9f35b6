/** Gets the runs of a model done, in memory or into a folder, on threads or by Slurm. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.study.executor;

import org.jspecify.annotations.NullMarked;
