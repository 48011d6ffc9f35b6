/**
 * A user's own routings, patterns and throttles. Name the class in {@code META-INF/services} under its interface;
 * models then use it like a built-in one. Offered API: it only ever grows.
 */
@NullMarked
package dev.heddle.api.extension;

import org.jspecify.annotations.NullMarked;
