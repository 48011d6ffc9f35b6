/** The heddle command. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.cli;

import org.jspecify.annotations.NullMarked;
