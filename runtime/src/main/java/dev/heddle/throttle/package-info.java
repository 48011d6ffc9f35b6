/** Throttles, which hold new packets back at their hosts so that the fabric does not collapse. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.throttle;

import org.jspecify.annotations.NullMarked;
