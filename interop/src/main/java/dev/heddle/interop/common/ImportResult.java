package dev.heddle.interop.common;

import dev.heddle.dsl.diagnostic.Diagnostic;
import java.util.List;
import java.util.Optional;

/** What an importer made of a file. There is a model only if there is no error. */
public record ImportResult(Optional<String> model, List<Diagnostic> diagnostics) {}
