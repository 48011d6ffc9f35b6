/** Heddle from Java: start at {@link dev.heddle.api.Model}. Offered API: it only ever grows. */
@NullMarked
package dev.heddle.api;

import org.jspecify.annotations.NullMarked;
