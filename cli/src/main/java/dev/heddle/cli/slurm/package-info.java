/** Runs on a Slurm cluster. Internal. */
@NullMarked
package dev.heddle.cli.slurm;

import org.jspecify.annotations.NullMarked;
