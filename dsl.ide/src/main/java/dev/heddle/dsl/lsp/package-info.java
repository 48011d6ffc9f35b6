/** The language server, which puts the editor services into the Language Server Protocol. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.dsl.lsp;

import org.jspecify.annotations.NullMarked;
