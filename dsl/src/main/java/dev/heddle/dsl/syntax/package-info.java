/** Reading model files, and explaining what the parser could not. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.syntax;

import org.jspecify.annotations.NullMarked;
