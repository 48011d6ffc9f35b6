/** What a routing is, and the parts that algorithms share. A routing proposes candidates; the switch chooses among them. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.routing;

import org.jspecify.annotations.NullMarked;
