package dev.heddle.dsl.validation;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.scoping.Imports;
import dev.heddle.dsl.syntax.Places;
import dev.heddle.plan.Installation;
import dev.heddle.plan.Planner;
import dev.heddle.plan.Search;
import dev.heddle.rule.Site;
import dev.heddle.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;

/**
 * What checking a model yields. The fabrics and configurations are complete only if there is no error.
 *
 * @param fabrics every fabric, with its params at their declared or set values
 * @param configurations one for each sweep point of the file's own studies, in declaration and then sweep order
 */
public record Analysis(List<Diagnostic> diagnostics, List<Installation> fabrics, List<Configuration> configurations) {
    /** Of one configuration. It has no text to point into, so each message names its path. */
    public static Analysis ofConfiguration(SourceText source, Function<Site, Configuration> reader, Planner planner) {
        Site root = Site.root();
        Optional<Configuration> checked = Site.attempt(() -> planner.check(reader.apply(root), root));
        Optional<Installation> fabric = checked.map(Configuration::settings)
                .filter(settings -> settings.has(Configuration.FABRIC))
                .flatMap(settings -> Site.attempt(() -> planner.checkFabric(settings, root)));
        return new Analysis(
                diagnostics(source, root),
                fabric.stream().toList(),
                checked.stream().toList());
    }

    /** Of a configuration's fabric alone. */
    public static Analysis ofFabric(SourceText source, Value parts, Planner planner) {
        Site root = Site.root();
        Optional<Installation> fabric = Site.attempt(() ->
                planner.checkFabric(Configuration.conformFabric(parts, path -> Path.of(path.text()), root), root));
        return new Analysis(diagnostics(source, root), fabric.stream().toList(), List.of());
    }

    private static List<Diagnostic> diagnostics(SourceText source, Site root) {
        return root.problems().stream()
                .distinct()
                .map(problem -> new Diagnostic(
                        problem.rule(),
                        problem.severity(),
                        source.place(0, 0),
                        problem.locatedMessage(),
                        problem.hint()))
                .toList();
    }

    public boolean hasErrors() {
        return diagnostics.stream().anyMatch(Diagnostic::isError);
    }

    /** The searches that the given installations await, each once; none after errors. */
    public List<Search> searches(Stream<Installation> wanted) {
        return wanted.filter(any -> !hasErrors())
                .map(Search::of)
                .flatMap(Optional::stream)
                .distinct()
                .toList();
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
