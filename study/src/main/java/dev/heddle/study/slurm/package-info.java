/** Executes the runs of a folder as Slurm job arrays. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.study.slurm;

import org.jspecify.annotations.NullMarked;
