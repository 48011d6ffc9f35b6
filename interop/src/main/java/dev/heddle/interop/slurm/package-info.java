/** Slurm's topology.conf. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.slurm;

import org.jspecify.annotations.NullMarked;
