/**
 * What a run measures, the names of those figures, and expectations about them. Internal: not part of the offered API.
 */
@NullMarked
package dev.heddle.metric;

import org.jspecify.annotations.NullMarked;
