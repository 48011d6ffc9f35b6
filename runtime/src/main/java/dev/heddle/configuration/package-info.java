/** The shape of a generated configuration, and its versioned JSON form. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.configuration;

import org.jspecify.annotations.NullMarked;
