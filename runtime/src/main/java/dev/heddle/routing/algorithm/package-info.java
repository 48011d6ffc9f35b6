/** The routing algorithms, one class for each, and their catalog. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.routing.algorithm;

import org.jspecify.annotations.NullMarked;
