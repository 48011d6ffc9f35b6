/** The dynamic threshold paper: when a lane borrows another, and one such lane as a GE/GE/1/K queue. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.infiniband.borrowing;

import org.jspecify.annotations.NullMarked;
