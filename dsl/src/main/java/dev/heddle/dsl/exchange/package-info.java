/** Graphs and cable lists in the formats of other tools. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.exchange;

import org.jspecify.annotations.NullMarked;
