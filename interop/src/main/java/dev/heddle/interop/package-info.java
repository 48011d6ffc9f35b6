/** The lists of all importers, exporters and checks of other programs' files. Each program has a package below. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.interop;

import org.jspecify.annotations.NullMarked;
