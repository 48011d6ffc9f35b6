/** One lane as a GE/GE/1/K queue that borrows further lanes at thresholds. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.queue;

import org.jspecify.annotations.NullMarked;
