package dev.heddle.dsl.ide;

import dev.heddle.catalog.Parameter;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.Measure;
import dev.heddle.configuration.SaturationGoal;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.formatting.ModelFormatter;
import dev.heddle.dsl.manual.CatalogIndex;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.StatementKeywords;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.dsl.syntax.TolerantReader;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.metric.LayoutMetrics;
import dev.heddle.metric.Metric;
import dev.heddle.metric.QueueMetrics;
import dev.heddle.metric.TrafficMetrics;
import dev.heddle.metric.energy.EnergyModel;
import dev.heddle.metric.job.JobMetrics;
import dev.heddle.plan.ExperimentMetrics;
import dev.heddle.plan.LayoutPlan;
import dev.heddle.value.Clock;
import dev.heddle.value.Dimension;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.xtext.resource.XtextResource;

/**
 * One file as it stands in an editor. Its tokens and statements are cheap; it is parsed only for what needs the linked
 * model. Like that model, it serves one thread.
 */
public final class EditedFile {
    final WorkspaceSnapshot workspace;
    final List<Token> tokens;
    private final SourceText source;
    private final Statement root;

    /** The source is named by its file's path. */
    EditedFile(WorkspaceSnapshot workspace, SourceText source) {
        this.workspace = workspace;
        this.source = source;
        tokens = Token.scan(source);
        root = new TolerantReader(tokens, source).root();
    }

    /** The file must be among the open ones. */
    public static EditedFile of(Path file, Map<Path, String> open) {
        return new WorkspaceSnapshot(open).get(file).orElseThrow();
    }

    XtextResource resource() {
        return workspace.parse(Path.of(source.name()));
    }

    public SourceText source() {
        return source;
    }

    public Statement root() {
        return root;
    }

    /** Empty for a text with a syntax error. */
    public Optional<String> formatted() {
        return ModelFormatter.format(resource());
    }

    /** This file and all that it imports. */
    Stream<EditedFile> files() {
        Set<EditedFile> found = new LinkedHashSet<>();
        for (Deque<EditedFile> next = new ArrayDeque<>(List.of(this)); !next.isEmpty(); ) {
            EditedFile file = next.remove();
            if (found.add(file)) {
                file.root
                        .all("import")
                        .flatMap(statement -> file.imported(statement).stream())
                        .forEach(next::add);
            }
        }
        return found.stream();
    }

    /** The file that an import names, if it can be read. */
    Optional<EditedFile> imported(Statement statement) {
        try {
            return statement.head().stream()
                    .filter(token -> token.kind() == Token.Kind.STRING)
                    .findFirst()
                    .flatMap(path -> workspace.get(
                            Path.of(source.name()).resolveSibling(path.text().replaceAll("\"|\\\\(.)", "$1"))));
        } catch (InvalidPathException noPath) {
            return Optional.empty();
        }
    }

    Stream<Statement> declarations(String keyword) {
        return files().flatMap(file -> file.root.all(keyword));
    }

    Optional<Statement> declaration(String keyword, Optional<Token> name) {
        return name.flatMap(wanted -> declarations(keyword)
                .filter(found ->
                        found.name().filter(own -> own.is(wanted.text())).isPresent())
                .findFirst());
    }

    /** The fabric that a statement is in or on; for a policy, the first that names it. */
    Optional<Statement> fabricOf(Statement statement) {
        Statement declaration = statement.declaration();
        if (declaration.keyword().equals("policy")) {
            return declarations("fabric")
                    .filter(fabric -> profileOf("policy", fabric).equals(Optional.of(declaration)))
                    .findFirst();
        }
        return declaration.keyword().equals("fabric")
                ? Optional.of(declaration)
                : declaration("fabric", declaration.after("on"));
    }

    /** The fabric of a statement, and then those that it extends. */
    Stream<Statement> fabricsOf(Statement statement) {
        Set<Statement> chain = new LinkedHashSet<>();
        for (Optional<Statement> next = fabricOf(statement); next.isPresent() && chain.add(next.get()); ) {
            next = declaration("fabric", next.get().after("extends"));
        }
        return chain.stream();
    }

    private Optional<Statement> inherited(Statement statement, String key) {
        return fabricsOf(statement)
                .flatMap(fabric -> fabric.setting(key).stream())
                .findFirst();
    }

    Optional<Statement> qosOf(Statement statement) {
        return profileOf("qos", statement);
    }

    /** The qos or policy that a statement is in, or that its fabric names. */
    Optional<Statement> profileOf(String keyword, Statement statement) {
        return statement.declaration().keyword().equals(keyword)
                ? Optional.of(statement.declaration())
                : declaration(keyword, inherited(statement, keyword).flatMap(setting -> setting.after("=")));
    }

    Dimension clock(Statement statement) {
        return switch (statement.declaration().keyword()) {
            case "qos", "policy" -> Dimension.TIME;
            case "queue" -> Dimension.SCALAR;
            default -> inherited(statement, "standard").isPresent() ? Dimension.TIME : Dimension.CYCLES;
        };
    }

    /** The properties that a block takes. */
    List<Parameter<?>> properties(Statement block) {
        if (block.keyword().equals("rack")) {
            return (block.name().isPresent() ? FloorSchema.RACK : LayoutSchema.OF_RACK).parameters();
        }
        if (block.keyword().equals("traffic")) {
            return ExperimentSchema.traffic(key -> block.setting(key).isPresent(), clock(block))
                    .parameters();
        }
        return CatalogIndex.block(block.parent().map(Statement::keyword).orElse(StatementKeywords.TOP), block.keyword())
                .map(kind -> kind.schema(clock(block)).parameters())
                .orElse(List.of());
    }

    /** The metrics that a study reports, by their full names. */
    Map<String, Metric> metrics(Statement study) {
        if (!study.keyword().equals("experiment")) {
            return study.keyword().equals("layout") ? LayoutPlan.METRICS : Metric.byName(QueueMetrics.ALL);
        }
        Optional<Statement> qos = qosOf(study);
        Clock clock = clock(study) == Dimension.TIME ? Clock.PICOSECONDS : Clock.CYCLES;
        Map<String, Metric> metrics = new LinkedHashMap<>(
                study.setting("engine")
                                .flatMap(engine -> engine.after("="))
                                .filter(engine -> engine.is("flow"))
                                .isPresent()
                        ? ExperimentMetrics.withoutPackets(
                                study.setting("faults").isPresent())
                        : ExperimentMetrics.of(
                                clock,
                                study.names("traffic"),
                                study.setting("faults").isPresent(),
                                qos.map(found -> found.names("level")).orElse(List.of()),
                                qos.stream()
                                        .flatMap(found -> found.all("level"))
                                        .flatMap(level -> level.after("on").stream())
                                        .map(Token::text)
                                        .toList()));
        for (String job : study.names("job")) {
            JobMetrics.of(clock, true).forEach(metric -> metrics.put(job + "." + metric.name(), metric));
        }
        study.setting("layout").ifPresent(layout -> metrics.putAll(Metric.byName(LayoutMetrics.TOTALS)));
        study.setting("measure")
                .ifPresentOrElse(
                        measure -> measure.after("=")
                                .filter(word -> word.is("until"))
                                .ifPresent(until -> metrics.putAll(Metric.byName(Measure.METRICS))),
                        () -> study.all("traffic")
                                .filter(traffic -> traffic.setting("trace")
                                        .or(() -> traffic.setting("batch"))
                                        .isPresent())
                                .forEach(ends -> metrics.put(
                                        ExperimentMetrics.COMPLETION.name(), ExperimentMetrics.COMPLETION)));
        inherited(study, "energy").ifPresent(model -> metrics.putAll(Metric.byName(EnergyModel.METRICS)));
        study.all("traffic")
                .filter(traffic -> traffic.setting("answers").isPresent())
                .flatMap(replies -> replies.name().stream())
                .forEach(name -> TrafficMetrics.OF_REPLIES.forEach(
                        metric -> metrics.put(name.text() + "." + metric.name(), metric)));
        study.setting("find").ifPresent(goal -> metrics.putAll(Metric.byName(SaturationGoal.METRICS)));
        return metrics;
    }

    /** The word, number or string at an offset, or that ends there. */
    public Optional<Token> tokenAt(int offset) {
        return tokens.stream()
                .filter(token -> token.kind() != Token.Kind.SIGN && token.start() <= offset && offset <= token.end())
                .reduce((first, second) -> second);
    }

    public Stream<SourceLocation> comments() {
        return tokens.stream()
                .filter(token -> token.kind() == Token.Kind.COMMENT)
                .map(Token::place);
    }

    /** The names of the file's own. */
    public Stream<Token> studies() {
        return root.body().stream()
                .filter(found -> List.of("experiment", "layout", "queue").contains(found.keyword()))
                .flatMap(study -> study.name().stream());
    }
}
