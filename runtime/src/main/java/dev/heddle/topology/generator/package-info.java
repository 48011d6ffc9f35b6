/** The generated topologies, one class for each, and their catalog. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.topology.generator;

import org.jspecify.annotations.NullMarked;
