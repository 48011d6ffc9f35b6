/** Reads what `ibnetdiscover` found on a real subnet: to make a model of it, or to compare it with one. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.discovery;

import org.jspecify.annotations.NullMarked;
