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
import dev.heddle.interop.booksim.ClassImport.Traffic;
import dev.heddle.interop.common.ImportResult;
import dev.heddle.plan.Planner;
import dev.heddle.routing.ChannelRange;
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
import java.util.stream.Stream;

/**
 * Turns a BookSim configuration into a model with the same meaning. The model passes the same checks as any other before
 * it is printed, and their findings point into the BookSim file.
 */
public final class BookSimImport {
    private static final List<String> SIMULATION_TYPES = List.of("latency", "throughput", "batch", "gpgpusim");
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
        settings.passOverGpgpuSimKeys();
        Optional<Block> switches = ProblemSite.attempt(() -> RouterImport.of(settings));
        Optional<Block> timing = ProblemSite.attempt(this::timing);
        Optional<List<Traffic>> classes = network.flatMap(found -> ProblemSite.attempt(() -> traffics(found.hosts())));
        Optional<Term> routing = ProblemSite.attempt(() -> RoutingImport.of(
                        settings,
                        classes.map(found -> found.get(0).channels())
                                .map(range -> range.last() - range.first() + 1)
                                .orElseGet(() -> settings.whole("num_vcs", 1, ChannelRange.MAX_CHANNELS))))
                .flatMap(found -> found);
        if (settings.diagnostics.hasErrors()) {
            throw new RejectedException();
        }
        List<Traffic> traffics = classes.orElseThrow();
        Block fabric = fabric(network.orElseThrow(), routing.orElseThrow(), switches.orElseThrow());
        check(fabric, experiment(traffics, timing.orElseThrow()));
        return print(fabric, traffics, timing.orElseThrow());
    }

    private List<Traffic> traffics(double hosts) {
        return ProblemSite.attemptAll(
                        settings.whole("classes", 1, MAX_CLASSES), i -> new ClassImport(settings, i, hosts).traffics())
                .stream()
                .flatMap(List::stream)
                .toList();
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

    private static Block experiment(List<Traffic> traffics, Block timing) {
        List<Value> named = traffics.stream()
                .<Value>map(traffic -> Block.of(
                        ExperimentSchema.NAME.is(Term.of(traffic.name())),
                        ExperimentSchema.OF_TRAFFIC.is(new Block(traffic.properties()))))
                .toList();
        return Block.of(
                StudySchema.NAME.is(Term.of("Imported")),
                StudySchema.SETTINGS.is(timing),
                ExperimentSchema.TRAFFICS.is(new Value.Sequence(named)));
    }

    private Block timing() {
        BookSimAssignment type = settings.get("sim_type");
        if (!SIMULATION_TYPES.contains(type.value())) {
            throw settings.unsupported(type, SIMULATION_TYPES);
        }
        if (type.value().equals("gpgpusim")) {
            settings.caveat(
                    type,
                    "GPGPU-Sim's traffic comes from its cores; the model has the synthetic traffic that the file states",
                    "to replay a workload, give the traffic a `trace`");
        }
        boolean isBatch = type.value().equals("batch");
        List<Field> fields = new ArrayList<>(isBatch ? List.of() : window());
        if (settings.get("seed").value().equals("time")) {
            settings.caveat(
                    settings.get("seed"),
                    "a model's seed is fixed, so that its runs can be repeated",
                    "use `repeat` for several seeds");
        } else {
            fields.add(StudySchema.SEED.is(settings.quantity(settings.get("seed"), Unit.NONE)));
        }
        long runs = (long) settings.whole("sim_count", 1, Integer.MAX_VALUE)
                * (isBatch ? settings.whole("batch_count", 1, Integer.MAX_VALUE) : 1);
        if (runs > 1) {
            fields.add(StudySchema.REPEAT.is(settings.from(settings.get("sim_count"), Quantity.of(runs))));
        }
        return new Block(fields);
    }

    /** BookSim may stop early, once its figures settle; the model measures for as long as BookSim might. */
    private List<Field> window() {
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
        return List.of(
                ExperimentSchema.WARMUP.is(settings.from(
                        settings.get("sample_period"),
                        Quantity.of(period * (warmup == 0 ? USUAL_WARMUP_PERIODS : warmup), Unit.CYCLES))),
                ExperimentSchema.MEASURE.is(
                        settings.from(settings.get("sample_period"), Quantity.of(period * measured, Unit.CYCLES))));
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
    private String print(Block fabric, List<Traffic> traffics, Block timing) {
        List<Field> params = new ArrayList<>();
        List<Traffic> parametric = new ArrayList<>();
        for (Traffic traffic : traffics) {
            String param = settings.get("classes").value().equals("1") ? "offered" : "offered" + params.size();
            List<Field> properties = new ArrayList<>(traffic.properties());
            new Block(properties)
                    .find(SyntheticWorkload.LOAD.name())
                    .ifPresent(load -> params.add(new Field(param, load)));
            properties.replaceAll(field -> field.key().equals(SyntheticWorkload.LOAD.name())
                    ? SyntheticWorkload.LOAD.is(Term.of(param))
                    : field);
            parametric.add(new Traffic(traffic.name(), properties, traffic.channels()));
        }
        return BookSimModelTemplate.model(
                file,
                Lists.partition(settings.inertKeys(), COMMENT_KEYS_PER_LINE),
                params,
                fabric,
                experiment(parametric, timing));
    }
}
