/** What names refer to, across imports. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.scoping;

import org.jspecify.annotations.NullMarked;
