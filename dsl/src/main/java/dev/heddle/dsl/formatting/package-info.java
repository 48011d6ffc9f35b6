/** Lays a model's text out in one way. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.formatting;

import org.jspecify.annotations.NullMarked;
