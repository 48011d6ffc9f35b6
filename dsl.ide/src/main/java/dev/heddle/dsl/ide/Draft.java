package dev.heddle.dsl.ide;

import dev.heddle.catalog.Parameter;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.dsl.HeddleStandaloneSetup;
import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.Place;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.dsl.evaluation.Bindings;
import dev.heddle.dsl.evaluation.Evaluator;
import dev.heddle.dsl.formatting.Formatter;
import dev.heddle.dsl.manual.Catalog;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.scoping.Imports;
import dev.heddle.dsl.syntax.Keywords;
import dev.heddle.dsl.syntax.ModelFiles;
import dev.heddle.dsl.syntax.Places;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.metric.Clock;
import dev.heddle.metric.Metric;
import dev.heddle.plan.ExperimentMetrics;
import dev.heddle.plan.LayoutPlan;
import dev.heddle.queue.QueueStudy;
import dev.heddle.value.Dimension;
import dev.heddle.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;

/** One file as it stands in an editor, parsed as far as it goes. Like the EMF model behind it, it serves one thread. */
public final class Draft {
    final XtextResource resource;
    final List<Token> tokens;
    private final Statement root;

    private Draft(XtextResource resource) {
        this.resource = resource;
        tokens = Token.scan(resource);
        root = Statement.scan(tokens, source().text().length());
    }

    /** The texts of the open files, this one among them, go before what is on disk. */
    public static Draft of(Path file, Map<Path, String> open) {
        return load(newSet(open), file).orElseThrow();
    }

    static ResourceSet newSet(Map<Path, String> open) {
        return ModelFiles.withOpenFiles(HeddleStandaloneSetup.injector().getInstance(XtextResourceSet.class), open);
    }

    /** Empty if it cannot be read. */
    static Optional<Draft> load(ResourceSet set, Path file) {
        try {
            return Optional.of(of(ModelFiles.load(set, file)));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    static Draft of(Resource resource) {
        XtextResource parsed = (XtextResource) resource;
        return parsed.getCache().get(Draft.class, resource, () -> new Draft(parsed));
    }

    public SourceText source() {
        return Places.source(resource);
    }

    public Statement root() {
        return root;
    }

    /** Empty for a text with a syntax error. */
    public Optional<String> formatted() {
        return Formatter.format(resource);
    }

    /** This file and all that it imports. */
    Stream<Draft> files() {
        return Imports.of(resource).models().stream().map(model -> of(model.eResource()));
    }

    Stream<Statement> declarations(String keyword) {
        return files().flatMap(file -> file.root.all(keyword));
    }

    Optional<Statement> declaration(String keyword, Optional<Token> name) {
        return name.flatMap(wanted -> declarations(keyword).filter(found -> found.name().filter(own -> own.is(wanted.text())).isPresent()).findFirst());
    }

    /** The fabric that a statement is in or on. */
    Optional<Statement> fabricOf(Statement statement) {
        Statement declaration = statement.declaration();
        return declaration.keyword().equals("fabric") ? Optional.of(declaration) : declaration("fabric", declaration.after("on"));
    }

    /** The qos that a statement is in, or that its fabric names. */
    Optional<Statement> qosOf(Statement statement) {
        return statement.declaration().keyword().equals("qos")
                ? Optional.of(statement.declaration())
                : declaration("qos", fabricOf(statement).flatMap(fabric -> fabric.setting("qos")).flatMap(setting -> setting.after("=")));
    }

    Dimension clock(Statement statement) {
        return switch (statement.declaration().keyword()) {
            case "qos" -> Dimension.TIME;
            case "queue" -> Dimension.SCALAR;
            default -> fabricOf(statement).flatMap(fabric -> fabric.setting("standard")).isPresent() ? Dimension.TIME : Dimension.CYCLES;
        };
    }

    /** The properties that a block takes. */
    List<Parameter<?>> properties(Statement block) {
        if (block.keyword().equals("traffic") && block.setting("trace").isPresent()) {
            return ExperimentSchema.traffic(true, clock(block)).parameters();
        }
        return Catalog.block(block.parent == null ? Keywords.TOP : block.parent.keyword(), block.keyword())
                .map(kind -> kind.schema(clock(block)).parameters())
                .orElse(List.of());
    }

    /** The metrics that a study reports, by their full names. */
    Map<String, Metric> metrics(Statement study) {
        if (!study.keyword().equals("experiment")) {
            return study.keyword().equals("layout") ? LayoutPlan.METRICS : Metric.byName(QueueStudy.METRICS);
        }
        Optional<Statement> qos = qosOf(study);
        return ExperimentMetrics.of(
                clock(study) == Dimension.TIME ? Clock.PICOSECONDS : Clock.CYCLES,
                study.names("traffic"),
                study.setting("faults").isPresent(),
                qos.map(found -> found.names("level")).orElse(List.of()),
                qos.stream().flatMap(found -> found.all("level")).flatMap(level -> level.after("on").stream()).map(Token::text).toList());
    }

    /** The word, number or string at an offset, or that ends there. */
    public Optional<Token> tokenAt(int offset) {
        return tokens.stream().filter(token -> token.kind() != Token.Kind.SIGN && token.start() <= offset && offset <= token.end()).reduce((first, second) -> second);
    }

    public Stream<Place> comments() {
        return tokens.stream().filter(token -> token.kind() == Token.Kind.COMMENT).map(Token::place);
    }

    /** The names of the file's own. */
    public Stream<Token> studies() {
        return root.body.stream().filter(found -> List.of("experiment", "layout", "queue").contains(found.keyword())).flatMap(study -> study.name().stream());
    }

    /** By name. None if any param is unfinished, since others may depend on it. */
    Map<String, Value> paramValues() {
        List<Param> params = Imports.of(resource).all(Param.class);
        if (params.stream().anyMatch(param -> param.getName() == null || param.getValue() == null || hasError(param))) {
            return Map.of();
        }
        Evaluator evaluator = new Evaluator(new Bindings(Map.of(), Map.of()), new SourceMap<>(), new Diagnostics());
        return params.stream().collect(Collectors.toMap(Param::getName, evaluator::valueOf, (first, second) -> first));
    }

    private static boolean hasError(Param param) {
        return StreamSupport.stream(NodeModelUtils.findActualNodeFor(param).getAsTreeIterable().spliterator(), false).anyMatch(node -> node.getSyntaxErrorMessage() != null);
    }
}
