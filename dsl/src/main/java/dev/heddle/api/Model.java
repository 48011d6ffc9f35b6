package dev.heddle.api;

import dev.heddle.configuration.Configuration;
import dev.heddle.dsl.ModelFile;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.validation.ModelAnalysis;
import dev.heddle.plan.NetworkSpec;
import dev.heddle.plan.Planner;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Spelling;
import dev.heddle.run.ConfigurationRunner;
import dev.heddle.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A model to check, describe and run: loaded from a file, or built. Not for several threads at once. */
public final class Model {
    private final Function<Planner, ModelAnalysis> analyzer;
    private final Optional<ModelFile> file;
    private final Planner planner = new Planner();

    private Model(Function<Planner, ModelAnalysis> analyzer, Optional<ModelFile> file) {
        this.analyzer = analyzer;
        this.file = file;
    }

    /** Mistakes in the text are findings of {@link #check}, not exceptions. */
    public static Model load(Path file) throws IOException {
        ModelFile loaded = ModelFile.load(file);
        return new Model(loaded::analyze, Optional.of(loaded));
    }

    /** Later changes to the builder do not reach the model. */
    public static Model of(FabricBuilder fabric) {
        Value parts = Value.Block.of(Configuration.FABRIC.is(fabric.build()));
        return new Model(planner -> ModelAnalysis.ofFabric(new SourceText("", ""), parts, planner), Optional.empty());
    }

    /** Later changes to the builder do not reach the model. Paths are relative to the working folder. */
    public static Model of(StudyBuilder study) {
        Value raw = study.configuration();
        return new Model(
                planner -> ModelAnalysis.ofConfiguration(
                        new SourceText("", ""),
                        root -> Configuration.conform(raw, path -> Path.of(path.text()), root),
                        planner),
                Optional.empty());
    }

    /**
     * Replaces a param's value, and any sweep over it, like {@code --set}. The value is written as in a model.
     *
     * @throws IllegalArgumentException if there is no such param, or it has been set
     */
    public Model set(String param, String value) {
        file.orElseThrow(() -> new IllegalArgumentException("a built model has no params"))
                .set(param, value);
        return this;
    }

    /** What {@code heddle check} says. */
    public List<Finding> check() {
        return findings(analyzer.apply(planner));
    }

    /**
     * The static figures of a fabric, as {@code heddle describe} gives them.
     *
     * @throws InvalidModelException if there are errors
     */
    public Metrics describe(String fabric) {
        List<NetworkSpec> fabrics = prepare().fabrics();
        return fabrics.stream()
                .filter(one -> one.name().equals(fabric))
                .map(one -> new Metrics(
                        planner.fabric(one, ProblemSite.root()).metrics().toMap()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there is no fabric `" + fabric + "`; "
                        + Spelling.hint(
                                fabric, fabrics.stream().map(NetworkSpec::name).toList())));
    }

    /**
     * The JSON of each run, as {@code heddle generate} writes it.
     *
     * @throws InvalidModelException if there are errors
     */
    public List<String> configurations() {
        return runs().map(Configuration::toJson).toList();
    }

    /**
     * Runs every study on this thread. A failed expectation is a result, not an exception.
     *
     * @throws InvalidModelException if there are errors
     */
    public List<Run> run() {
        ConfigurationRunner runner =
                new ConfigurationRunner(planner, false, Runtime.getRuntime().availableProcessors());
        return runs().map(configuration -> new Run(runner.run(configuration, share -> {})))
                .toList();
    }

    private Stream<Configuration> runs() {
        return prepare().configurations().stream().flatMap(point -> point.runs().stream());
    }

    private ModelAnalysis prepare() {
        ModelAnalysis analysis = ModelAnalysis.afterSearches(
                () -> analyzer.apply(planner),
                checked -> Stream.concat(checked.fabrics().stream(), checked.networksOfStudies()),
                planner.searchResults()::runAll);
        if (analysis.hasErrors()) {
            throw new InvalidModelException(findings(analysis));
        }
        return analysis;
    }

    private static List<Finding> findings(ModelAnalysis analysis) {
        return analysis.diagnostics().stream().map(Finding::new).toList();
    }
}
