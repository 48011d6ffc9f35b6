/** What the commands print: diagnostics, progress and errors of usage, on a screen or into a pipe. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.cli.terminal;

import org.jspecify.annotations.NullMarked;
