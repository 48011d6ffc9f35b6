/** The catalog as people read it: in hovers, in `explain`, and on the reference page. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.manual;

import org.jspecify.annotations.NullMarked;
