/** What can be bought: a parts list, the choice from it, and the bill. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.layout.parts;

import org.jspecify.annotations.NullMarked;
