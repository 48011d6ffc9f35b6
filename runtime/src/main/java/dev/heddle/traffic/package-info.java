/** Who sends what to whom and when: patterns, arrivals, traces and sources. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.traffic;

import org.jspecify.annotations.NullMarked;
