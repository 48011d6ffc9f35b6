/** Open-loop traffic: who sends what to whom and when, from patterns and arrival processes or from traces. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.workload.traffic;

import org.jspecify.annotations.NullMarked;
