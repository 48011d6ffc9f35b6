package dev.heddle.interop.booksim;

import com.google.common.collect.Lists;
import dev.heddle.configuration.Configuration;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.configuration.StudySchema;
import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.syntax.ModelLoader;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.plan.Planner;
import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.TextFiles;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Block;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Term;
import dev.heddle.workload.traffic.SyntheticWorkload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a BookSim configuration into a model with the same meaning. The model passes the same checks as any other before
 * it is printed, and their findings point into the BookSim file.
 */
public final class BookSimImport {
    private static final int MAX_CLASSES = 64;
    private static final int USUAL_WARMUP_PERIODS = 3;
    private static final int COMMENT_KEYS_PER_LINE = 4;

    private final BookSimSettings settings;
    private final Path file;

    private BookSimImport(BookSimSettings settings, Path file) {
        this.settings = settings;
        this.file = file;
    }

    /** The overrides are {@code key=value}, applied from left to right after the file. */
    public static ImportResult of(Path file, List<String> overrides) throws IOException {
        SourceText source = new SourceText(file.toString(), TextFiles.read(file, ModelLoader.MAX_BYTES));
        Diagnostics diagnostics = new Diagnostics();
        Optional<String> model = ProblemSite.attempt(() -> {
            List<BookSimConfigParser.Entry> entries = new ArrayList<>(BookSimConfigParser.parse(source, diagnostics));
            overrides.forEach(override -> entries.add(BookSimConfigParser.override(override, diagnostics)));
            return new BookSimImport(new BookSimSettings(entries, source.place(0, 0), diagnostics), file).model();
        });
        return new ImportResult(model.filter(text -> !diagnostics.hasErrors()), diagnostics.sorted());
    }

    private String model() {
        settings.requireValues(BookSimKeys.FIXED);
        Optional<TopologyImport> network =
                ProblemSite.attempt(() -> TopologyImport.of(settings, file.resolveSibling("")));
        Optional<Term> routing =
                ProblemSite.attempt(() -> RoutingImport.of(settings)).flatMap(found -> found);
        Optional<Block> switches = ProblemSite.attempt(() -> RouterImport.of(settings));
        Optional<Block> timing = ProblemSite.attempt(this::timing);
        double hosts = network.orElseThrow(RejectedException::new).hosts();
        List<Block> traffics = ProblemSite.attemptAll(
                settings.whole("classes", 1, MAX_CLASSES), i -> new TrafficImport(settings, i, hosts).properties());
        if (settings.diagnostics.hasErrors()) {
            throw new RejectedException();
        }
        Block fabric = fabric(network.orElseThrow(), routing.orElseThrow(), switches.orElseThrow());
        check(fabric, experiment(traffics, timing.orElseThrow()));
        return print(fabric, traffics, timing.orElseThrow());
    }

    private static Block fabric(TopologyImport network, Term routing, Block switches) {
        List<Field> properties = new ArrayList<>(network.properties());
        properties.addAll(
                Math.min(1, properties.size()),
                List.of(FabricSchema.ROUTING.is(routing), FabricSchema.SWITCHES.is(switches)));
        return new Block(Stream.concat(
                        Stream.of(
                                FabricSchema.NAME.is(Term.of("Network")),
                                FabricSchema.SETTINGS.is(new Block(properties))),
                        network.wiring().stream())
                .toList());
    }

    private static Block experiment(List<Block> traffics, Block timing) {
        List<Value> named = IntStream.range(0, traffics.size())
                .<Value>mapToObj(i -> Block.of(
                        ExperimentSchema.NAME.is(Term.of("Class" + i)),
                        ExperimentSchema.OF_TRAFFIC.is(traffics.get(i))))
                .toList();
        return Block.of(
                StudySchema.NAME.is(Term.of("Imported")),
                StudySchema.SETTINGS.is(timing),
                ExperimentSchema.TRAFFICS.is(new Value.Sequence(named)));
    }

    /** BookSim may stop early, once its figures settle; the model measures for as long as BookSim might. */
    private Block timing() {
        if (!Set.of("latency", "throughput").contains(settings.get("sim_type").value())) {
            throw settings.unsupported(settings.get("sim_type"), List.of("latency", "throughput"));
        }
        long period = settings.whole("sample_period", 1, Integer.MAX_VALUE);
        int warmup = settings.whole("warmup_periods", 0, Integer.MAX_VALUE - 1);
        if (warmup == 0) {
            settings.caveat(
                    settings.get("warmup_periods"),
                    "BookSim would warm up until its figures settle; the model warms up for " + USUAL_WARMUP_PERIODS
                            + " periods",
                    "");
        }
        int measured = settings.whole("max_samples", warmup + 1, Integer.MAX_VALUE) - warmup;
        List<Field> fields = new ArrayList<>(List.of(
                ExperimentSchema.WARMUP.is(settings.from(
                        settings.get("sample_period"),
                        Quantity.of(period * (warmup == 0 ? USUAL_WARMUP_PERIODS : warmup), Unit.CYCLES))),
                ExperimentSchema.MEASURE.is(
                        settings.from(settings.get("sample_period"), Quantity.of(period * measured, Unit.CYCLES)))));
        if (settings.get("seed").value().equals("time")) {
            settings.caveat(
                    settings.get("seed"),
                    "a model's seed is fixed, so that its runs can be repeated",
                    "use `repeat` for several seeds");
        } else {
            fields.add(StudySchema.SEED.is(settings.quantity(settings.get("seed"), Unit.NONE)));
        }
        if (!settings.get("sim_count").value().equals("1")) {
            fields.add(StudySchema.REPEAT.is(settings.quantity(settings.get("sim_count"), Unit.NONE)));
        }
        return new Block(fields);
    }

    private void check(Block fabric, Block experiment) {
        Block root = settings.from(
                settings.get("topology"),
                Block.of(
                        Configuration.VERSION.is(Quantity.of(Configuration.FORMAT_VERSION)),
                        Configuration.FABRIC.is(fabric),
                        Configuration.EXPERIMENT.is(experiment)));
        ProblemSite site = ProblemSite.root();
        ProblemSite.attempt(() ->
                new Planner().check(Configuration.conform(root, path -> Path.of(path.text()), site), site));
        for (Problem problem : site.problems()) {
            String hint = problem.rule() == Rule.TOO_FEW_CHANNELS ? "raise `num_vcs`" : problem.hint();
            settings.diagnostics.add(new Diagnostic(
                    problem.rule(),
                    problem.severity(),
                    settings.sources.locate(problem, root).orElseThrow(),
                    problem.message(),
                    hint));
        }
    }

    /** Each load becomes a param, ready for {@code --set} or a sweep. */
    private String print(Block fabric, List<Block> traffics, Block timing) {
        List<Field> params = new ArrayList<>();
        List<Block> parametric = new ArrayList<>();
        String load = SyntheticWorkload.LOAD.name();
        for (Block traffic : traffics) {
            String param = traffics.size() == 1 ? "offered" : "offered" + parametric.size();
            params.add(new Field(param, traffic.find(load).orElseThrow()));
            parametric.add(traffic.with(List.of(load), Term.of(param)));
        }
        return BookSimModelTemplate.model(
                file,
                Lists.partition(settings.inertKeys(), COMMENT_KEYS_PER_LINE),
                params,
                fabric,
                experiment(parametric, timing));
    }
}
