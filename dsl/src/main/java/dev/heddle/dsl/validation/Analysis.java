package dev.heddle.dsl.validation;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.scoping.Imports;
import dev.heddle.dsl.syntax.Places;
import dev.heddle.plan.Installation;
import java.util.List;
import org.eclipse.emf.ecore.resource.Resource;

/**
 * What checking a model yields. The fabrics and configurations are complete only if there is no error.
 *
 * @param fabrics every fabric, with its params at their declared or set values
 * @param configurations one for each sweep point of the file's own studies, in declaration and then sweep order
 */
public record Analysis(List<Diagnostic> diagnostics, List<Installation> fabrics, List<Configuration> configurations) {
    public boolean hasErrors() {
        return diagnostics.stream().anyMatch(Diagnostic::isError);
    }

    /** For an editor, which shows one file: a finding in another stands on the first import, and starts with its place. */
    public List<Diagnostic> shownIn(Resource file) {
        return diagnostics.stream()
                .map(found -> found.place().source() == Places.source(file)
                        ? found
                        : new Diagnostic(
                                found.rule(),
                                found.severity(),
                                Places.of(Imports.of(file)
                                        .models()
                                        .get(0)
                                        .getImports()
                                        .get(0)),
                                found.place() + ": " + found.message(),
                                found.hint()))
                .toList();
    }
}
