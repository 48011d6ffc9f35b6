/** Reads the dumps of ibnetdiscover, imports them, and compares them with a model. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.ibnetdiscover;

import org.jspecify.annotations.NullMarked;
