package dev.heddle.dsl.validation;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.plan.Installation;
import java.util.List;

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
}
