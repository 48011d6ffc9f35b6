/** Traffic that is replayed from a file. */
@NullMarked
package dev.heddle.workload.trace;

import org.jspecify.annotations.NullMarked;
