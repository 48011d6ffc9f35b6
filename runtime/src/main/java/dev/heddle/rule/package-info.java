/**
 * The rules that a model can break, and the problems that name a place in its configuration. Internal: not part of the
 * offered API.
 */
@NullMarked
package dev.heddle.rule;

import org.jspecify.annotations.NullMarked;
