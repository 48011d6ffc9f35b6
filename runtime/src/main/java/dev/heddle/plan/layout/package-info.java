/** Lays the floor of a configuration. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.plan.layout;

import org.jspecify.annotations.NullMarked;
