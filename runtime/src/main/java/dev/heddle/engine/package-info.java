/** What the engines have in common. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.engine;

import org.jspecify.annotations.NullMarked;
