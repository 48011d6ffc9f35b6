/**
 * Lowers declarations to the values of a configuration, and maps problems back to the text. Internal: not part of the
 * offered API.
 */
@NullMarked
package dev.heddle.dsl.lowering;

import org.jspecify.annotations.NullMarked;
