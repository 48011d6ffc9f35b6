/** Puts the editor services into Eclipse's Generic Editor. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.eclipse;

import org.jspecify.annotations.NullMarked;
