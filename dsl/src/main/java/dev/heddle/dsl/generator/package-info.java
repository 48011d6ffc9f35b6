/** The generator, which writes a configuration for each run. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.generator;

import org.jspecify.annotations.NullMarked;
