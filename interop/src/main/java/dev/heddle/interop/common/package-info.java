/** What the importers and exporters of all programs share. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop.common;

import org.jspecify.annotations.NullMarked;
