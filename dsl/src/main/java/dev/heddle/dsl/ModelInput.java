package dev.heddle.dsl;

import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.generator.ConfigurationFolder;
import dev.heddle.dsl.validation.ModelAnalysis;
import dev.heddle.plan.DesignSearch;
import dev.heddle.plan.FabricPlan;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.plan.SearchResults;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The model, or the generated configuration, that a command was given. Each query checks the part that it needs, has the
 * searches run that this part awaits, and shows the diagnostics. After errors it throws {@link InvalidInputException}.
 */
public final class ModelInput {
    private final Path file;
    private final Optional<ModelFile> model;
    private final Planner planner;
    private final Listener listener;
    private List<Diagnostic> shown = List.of();

    /** What the command does for its input. */
    public interface Listener {
        void show(List<Diagnostic> diagnostics);

        /** Runs each of the searches, with whatever threads and display of progress it likes. */
        void search(List<DesignSearch> searches, SearchResults results);
    }

    /** Each assignment is {@code NAME=VALUE}, as {@code --set} takes it. */
    public ModelInput(Path file, List<String> assignments, Planner planner, Listener listener) throws IOException {
        this.file = file;
        this.planner = planner;
        this.listener = listener;
        model = load(file, assignments);
    }

    /** Empty for a configuration. */
    private static Optional<ModelFile> load(Path file, List<String> assignments) throws IOException {
        Optional<ModelFile> model = isConfiguration(file) ? Optional.empty() : Optional.of(ModelFile.load(file));
        for (String assignment : assignments) {
            ModelFile target = model.orElseThrow(() -> new UsageException(
                    "--set: a generated configuration has no params left to set", "set them on the model"));
            int equals = assignment.indexOf('=');
            if (equals < 0) {
                throw new UsageException("--set: expected NAME=VALUE, but found `" + assignment + "`", "");
            }
            target.set(assignment.substring(0, equals).strip(), assignment.substring(equals + 1));
        }
        return model;
    }

    public static boolean isConfiguration(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }

    /** Every static check, without any search. */
    public static List<Diagnostic> check(Path file, List<String> assignments, Planner planner) throws IOException {
        return load(file, assignments)
                .map(model -> model.analyze(planner))
                .orElseGet(() -> analyzeConfiguration(file, planner))
                .diagnostics();
    }

    /** Does not start the language, which takes longer than many a run. */
    private static ModelAnalysis analyzeConfiguration(Path file, Planner planner) {
        try {
            SourceText source = new SourceText(file.toString(), TextFiles.read(file, TextFiles.MAX_BYTES));
            return ModelAnalysis.ofConfiguration(
                    source, root -> Configuration.parse(source.text(), file.resolveSibling(""), root), planner);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path file() {
        return file;
    }

    public Planner planner() {
        return planner;
    }

    /** Those of the last query. */
    public List<Diagnostic> warnings() {
        return shown;
    }

    /** All fabrics, with the studies left unchecked. */
    public List<NetworkSpec> fabrics() {
        return prepare(ModelFile::analyzeFabrics, checked -> checked.fabrics().stream(), true)
                .fabrics();
    }

    public List<NetworkSpec> fabricsWithStudiesChecked() {
        return prepare(ModelFile::analyze, checked -> checked.fabrics().stream(), true)
                .fabrics();
    }

    /** The first sweep point of each experiment that fits the catalog. No rule is applied to them, and nothing is shown. */
    public List<Configuration> firstPoints() {
        Planner lenient = new Planner(Set.of(Planner.Option.SKIP_RULES));
        Map<String, Configuration> firsts = new LinkedHashMap<>();
        model
                .map(loaded -> loaded.analyze(lenient))
                .orElseGet(() -> analyzeConfiguration(file, lenient))
                .configurations()
                .stream()
                .filter(point -> point.settings().has(Configuration.EXPERIMENT))
                .forEach(point -> firsts.putIfAbsent(point.study(), point));
        return List.copyOf(firsts.values());
    }

    /** Plans a network that a query has returned. */
    public FabricPlan plan(NetworkSpec checked) {
        return planner.fabric(checked, ProblemSite.root());
    }

    /** The InfiniBand fabric of that name, or the only one: of the model, whose warnings are not shown, or on a layout's floor. */
    public FabricPlan subnet(Optional<String> name, Optional<String> layout) {
        List<FabricPlan> subnets = (layout.isPresent()
                        ? floor(layout)
                        : prepare(ModelFile::analyzeFabrics, checked -> checked.fabrics().stream(), false)
                                .fabrics())
                .stream()
                        .map(this::plan)
                        .filter(fabric -> fabric.subnet().isPresent())
                        .toList();
        List<FabricPlan> meant = subnets.stream()
                .filter(fabric -> name.map(fabric.name()::equals).orElse(true))
                .toList();
        if (meant.size() != 1) {
            throw new UsageException(
                    file
                            + (meant.isEmpty()
                                    ? " holds no InfiniBand fabric"
                                            + name.map(given -> " `" + given + "`")
                                                    .orElse("")
                                    : " holds several InfiniBand fabrics"),
                    subnets.isEmpty()
                            ? FabricSchema.NEEDS_STANDARD
                            : "`diff --fabric` can "
                                    + Spelling.choices(subnets.stream()
                                            .map(FabricPlan::name)
                                            .toList()));
        }
        return meant.get(0);
    }

    private List<NetworkSpec> floor(Optional<String> layout) {
        List<Configuration> points = points(layout, Configuration::isLayout, "layout", "");
        if (points.size() > 1) {
            throw new UsageException(
                    "`" + layout.orElseThrow() + "` has several sweep points", "choose one with --set");
        }
        return NetworkSpec.of(points.get(0).settings()).fromEachFabric();
    }

    /** At least one run: of the study of that name, or of all. */
    public List<Configuration> runs(Optional<String> study) {
        return points(
                        study,
                        point -> true,
                        "study",
                        "add an `experiment`, a `layout` or a `queue`, or look at its fabrics with `heddle describe`")
                .stream()
                .flatMap(point -> point.runs().stream())
                .toList();
    }

    /** At least one sweep point of the wanted kind. The noun and the hint are for the message if there is none. */
    public List<Configuration> points(Optional<String> study, Predicate<Configuration> kind, String noun, String hint) {
        Predicate<Configuration> wanted =
                kind.and(point -> study.map(point.study()::equals).orElse(true));
        ModelAnalysis analysis = prepare(
                (loaded, rules) ->
                        study.map(name -> loaded.analyzeStudy(name, rules)).orElseGet(() -> loaded.analyze(rules)),
                checked -> checked.configurations().stream()
                        .filter(wanted)
                        .flatMap(point -> NetworkSpec.of(point).stream()),
                true);
        List<Configuration> points =
                analysis.configurations().stream().filter(wanted).toList();
        if (points.isEmpty()) {
            throw new UsageException(
                    file + " holds no " + noun
                            + study.map(name -> " `" + name + "`").orElse(""),
                    hint);
        }
        return points;
    }

    /** Writes a configuration for each run, and returns the files. */
    public List<Path> generate(Optional<String> study, Path folder) throws IOException {
        return ConfigurationFolder.generate(model.map(ModelFile::resource), runs(study), folder);
    }

    private ModelAnalysis prepare(
            BiFunction<ModelFile, Planner, ModelAnalysis> check,
            Function<ModelAnalysis, Stream<NetworkSpec>> wanted,
            boolean withWarnings) {
        ModelAnalysis analysis = ModelAnalysis.afterSearches(
                () -> model.map(loaded -> check.apply(loaded, planner))
                        .orElseGet(() -> analyzeConfiguration(file, planner)),
                wanted,
                searches -> listener.search(searches, planner.searchResults()));
        shown = analysis.diagnostics().stream()
                .filter(found -> found.isError()
                        || (withWarnings && found.rule() != Rule.AWAITS_SEARCH && planner.isConcernedBy(found.rule())))
                .toList();
        listener.show(shown);
        if (analysis.hasErrors()) {
            throw new InvalidInputException();
        }
        return analysis;
    }
}
