/** Executes configurations and writes their results. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.run;

import org.jspecify.annotations.NullMarked;
