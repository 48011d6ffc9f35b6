package dev.heddle.dsl.validation;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.scoping.ImportedModels;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.plan.DesignSearch;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;

/**
 * What checking a model yields. The fabrics and configurations are complete only if there is no error.
 *
 * @param fabrics every fabric, with its params at their declared or set values
 * @param configurations one for each sweep point of the file's own studies, in declaration and then sweep order
 */
public record ModelAnalysis(
        List<Diagnostic> diagnostics, List<NetworkSpec> fabrics, List<Configuration> configurations) {
    /** Of one configuration. It has no text to point into, so each message names its path. */
    public static ModelAnalysis ofConfiguration(
            SourceText source, Function<ProblemSite, Configuration> reader, Planner planner) {
        ProblemSite root = ProblemSite.root();
        Optional<Configuration> checked = ProblemSite.attempt(() -> planner.check(reader.apply(root), root));
        Optional<NetworkSpec> fabric = checked.map(Configuration::settings)
                .filter(settings -> settings.has(Configuration.FABRIC))
                .flatMap(settings -> ProblemSite.attempt(() -> planner.checkFabric(settings, root)));
        return new ModelAnalysis(
                diagnostics(source, root),
                fabric.stream().toList(),
                checked.stream().toList());
    }

    /** Of a configuration's fabric alone. */
    public static ModelAnalysis ofFabric(SourceText source, Value parts, Planner planner) {
        ProblemSite root = ProblemSite.root();
        Optional<NetworkSpec> fabric = ProblemSite.attempt(() ->
                planner.checkFabric(Configuration.conformFabric(parts, path -> Path.of(path.text()), root), root));
        return new ModelAnalysis(diagnostics(source, root), fabric.stream().toList(), List.of());
    }

    private static List<Diagnostic> diagnostics(SourceText source, ProblemSite root) {
        return root.problems().stream()
                .distinct()
                .map(problem -> new Diagnostic(
                        problem.rule(),
                        problem.severity(),
                        source.place(0, 0),
                        problem.locatedMessage(),
                        problem.hint(),
                        problem.others()))
                .toList();
    }

    public boolean hasErrors() {
        return diagnostics.stream().anyMatch(Diagnostic::isError);
    }

    /** Checks a model; has the searches run that the wanted networks await, unless there are errors; and checks it again. */
    public static ModelAnalysis afterSearches(
            Supplier<ModelAnalysis> check,
            Function<ModelAnalysis, Stream<NetworkSpec>> wanted,
            Consumer<List<DesignSearch>> search) {
        ModelAnalysis first = check.get();
        List<DesignSearch> searches = wanted.apply(first)
                .map(DesignSearch::of)
                .flatMap(Optional::stream)
                .distinct()
                .toList();
        if (first.hasErrors() || searches.isEmpty()) {
            return first;
        }
        search.accept(searches);
        return check.get();
    }

    public Stream<NetworkSpec> networksOfStudies() {
        return configurations.stream().flatMap(point -> NetworkSpec.of(point).stream());
    }

    /** For an editor, which shows one file: a finding in another stands on the first import, and starts with its place. */
    public List<Diagnostic> shownIn(Resource file) {
        return diagnostics.stream()
                .map(found -> found.place().source() == ModelLocations.source(file)
                        ? found
                        : new Diagnostic(
                                found.rule(),
                                found.severity(),
                                ModelLocations.of(ImportedModels.of(file)
                                        .models()
                                        .get(0)
                                        .getImports()
                                        .get(0)),
                                found.place() + ": " + found.message(),
                                found.hint(),
                                found.others()))
                .toList();
    }
}
