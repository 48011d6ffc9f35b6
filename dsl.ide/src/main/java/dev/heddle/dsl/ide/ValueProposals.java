package dev.heddle.dsl.ide;

import dev.heddle.catalog.CatalogEntry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.manual.Explanations;
import dev.heddle.dsl.syntax.Statement;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.fault.FaultSchema;
import dev.heddle.infiniband.policy.PolicySchema;
import dev.heddle.infiniband.qos.QosSchema;
import dev.heddle.infiniband.qos.TrafficQos;
import dev.heddle.layout.LayoutSchema;
import dev.heddle.layout.floor.FloorSchema;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.Metric;
import dev.heddle.rule.Problem;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.topology.WiredTopology;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.workload.reply.ReplyWorkload;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can stand in a value. Units, nodes and params are offered if the very type that will check them takes them. */
final class ValueProposals {
    private final CursorContext cursor;
    /** In a param, the place where it is used. */
    private final CursorContext context;

    private final Optional<Parameter<?>> parameter;

    ValueProposals(CursorContext cursor) {
        this.cursor = cursor;
        context = cursor.use().orElse(cursor);
        parameter = cursor.parameter();
    }

    Stream<Proposal> propose() {
        if (cursor.isOfMetrics()) {
            return cursor.edited().metrics(cursor.block()).entrySet().stream()
                    .map(metric -> Proposal.of(metric.getKey(), TokenRole.METRIC, Explanations.of(metric.getValue())));
        }
        if (cursor.last().is(",") && cursor.frames().element().named) {
            return argumentKeys();
        }
        boolean isWhole =
                List.of("=", "(", "[", ",", "--", "link").contains(cursor.last().text());
        return Stream.of(
                        isWhole ? argumentKeys() : Stream.<Proposal>empty(),
                        isWhole ? words() : Stream.<Proposal>empty(),
                        params(isWhole),
                        variables())
                .flatMap(proposals -> proposals);
    }

    private Stream<Proposal> argumentKeys() {
        CursorContext.Frame frame = cursor.frames().element();
        return frame.call.filter(any -> !cursor.last().is("=")).stream()
                .flatMap(entry -> entry.arguments().parameters().stream())
                .filter(argument -> !frame.keys.contains(argument.name()))
                .map(StatementProposals::key);
    }

    private Stream<Proposal> words() {
        if (parameter.isEmpty()) {
            boolean isFree = List.of("param", "sweep").contains(cursor.keyword())
                    && cursor.frames().stream().allMatch(frame -> frame.call.isEmpty());
            return isFree ? cursor.entries().map(ValueProposals::call) : Stream.empty();
        }
        return Stream.of(
                        cursor.entries().map(ValueProposals::call),
                        parameter.get().type().words().stream()
                                .map(word -> Proposal.of(word, TokenRole.ENTRY, Explanations.of(parameter.get()))),
                        names(parameter.get()))
                .flatMap(proposals -> proposals);
    }

    /** An entry that needs arguments comes with those of its example, to type over. */
    private static Proposal call(CatalogEntry<?> entry) {
        AtomicInteger stop = new AtomicInteger();
        String snippet = entry.arguments().parameters().stream().noneMatch(Parameter::required)
                ? entry.name()
                : Pattern.compile("(?<=\\(|, |= )(?:\\[[^\\]]*]|(?:\\w+\\[[^\\]]*]|[^,()=\\[])+?)(?=[,)])")
                        .matcher(entry.example().replace("$", "\\$"))
                        .replaceAll(value ->
                                Matcher.quoteReplacement("${" + stop.incrementAndGet() + ":" + value.group() + "}"));
        return new Proposal(entry.name(), TokenRole.ENTRY, snippet, Explanations.of(entry));
    }

    private Stream<Proposal> names(Parameter<?> wanted) {
        return wanted.name().equals(ReplyWorkload.ANSWERS.name())
                ? HeadingProposals.declared(
                        context.block().declaration().all("traffic").takeWhile(traffic -> traffic != context.block()))
                : otherNames(wanted);
    }

    private Stream<Proposal> otherNames(Parameter<?> wanted) {
        EditedFile edited = cursor.edited();
        Optional<Statement> fabric = edited.fabricOf(context.block());
        if (wanted.equals(ExperimentSchema.FAULTS) || wanted.equals(ExperimentSchema.LAYOUT)) {
            return Stream.concat(
                    HeadingProposals.declared(edited.declarations(wanted.name())
                            .filter(found -> edited.fabricOf(found).equals(fabric))),
                    Stream.of(Proposal.of(ExperimentSchema.NONE, TokenRole.ENTRY, "")));
        }
        if (List.of(FabricSchema.QOS_NAME, FabricSchema.POLICY_NAME, LayoutSchema.PARTS)
                .contains(wanted)) {
            return HeadingProposals.declared(edited.declarations(wanted.name()));
        }
        if (List.of(PolicySchema.CLIENT_PARTITION, PolicySchema.CLIENT_APPLICATION, PolicySchema.IN_PARTITION)
                .contains(wanted)) {
            return HeadingProposals.declared(
                    edited.profileOf("policy", context.block()).stream().flatMap(policy -> policy.all(wanted.name())));
        }
        boolean isLevel = List.of(
                        TrafficQos.LEVEL, PolicySchema.LEVEL, PolicySchema.PARTITION_LEVEL, PolicySchema.DEFAULT_LEVEL)
                .contains(wanted);
        if (isLevel || wanted.equals(QosSchema.HIGH) || wanted.equals(QosSchema.LOW)) {
            return HeadingProposals.declared(
                    edited.qosOf(context.block()).stream().flatMap(qos -> qos.all(isLevel ? "level" : "lane")));
        }
        if (broken(new Value.Selection("node", List.of(0))).isEmpty()) {
            List<String> kinds = wanted.equals(WiredTopology.LEFT)
                            || wanted.equals(FaultSchema.NODES)
                            || wanted.equals(FloorSchema.HOLDS)
                    ? HeadingProposals.NODE_KINDS
                    : List.of(
                            List.of("traffic", "job", "partition", "application")
                                            .contains(context.block().keyword())
                                    ? "host"
                                    : "switch");
            return edited.fabricsOf(context.block()).flatMap(found -> HeadingProposals.nodes(found, kinds));
        }
        return Stream.empty();
    }

    /** As a whole value a param must fit; in arithmetic it must be a number. One whose value is unknown may do either. */
    private Stream<Proposal> params(boolean isWhole) {
        Map<String, Value> values = ParamValues.of(cursor.edited());
        return HeadingProposals.declared(cursor.edited().declarations("param")).filter(param -> {
            Value value = values.getOrDefault(param.label(), Value.Invalid.INSTANCE);
            boolean isOwn = cursor.before().size() > 1
                    && cursor.keyword().equals("param")
                    && cursor.before().get(1).is(param.label());
            if (isOwn || value instanceof Value.Invalid) {
                return !isOwn;
            }
            return isWhole ? parameter.map(any -> fits(value)).orElse(true) : value instanceof Quantity;
        });
    }

    private Stream<Proposal> variables() {
        return Stream.iterate(
                        cursor.block(),
                        block -> block.keyword().equals("for"),
                        block -> block.parent().orElseThrow())
                .flatMap(loop -> IntStream.range(2, loop.head().size())
                        .filter(i -> loop.head().get(i).is("in"))
                        .mapToObj(i -> loop.head().get(i - 1)))
                .map(variable -> Proposal.of(variable.text(), TokenRole.PARAM, ""));
    }

    /** For the number before the cursor: the units that make it valid or, if none does, those of the right kind. */
    List<Proposal> units() {
        List<Unit> all =
                Stream.of(Unit.values()).filter(unit -> unit != Unit.NONE).toList();
        List<Unit> units = parameter.isPresent()
                ? all.stream().filter(unit -> broken(typed(unit)).isEmpty()).toList()
                : unitsWithoutParameter(all);
        if (units.isEmpty() && parameter.isPresent()) {
            units = all.stream()
                    .filter(unit -> unit != Unit.PERCENT && fits(typed(unit)))
                    .toList();
        }
        return units.stream()
                .map(unit -> Proposal.of(unit.symbol(), TokenRole.UNIT, Explanations.of(unit)))
                .toList();
    }

    private List<Unit> unitsWithoutParameter(List<Unit> all) {
        if (!cursor.keyword().equals("expect")) {
            return List.of("param", "sweep").contains(cursor.keyword()) ? all : List.of();
        }
        String name = cursor.before().stream()
                .skip(1)
                .takeWhile(token -> token.isWord() || token.is("."))
                .map(Token::text)
                .collect(Collectors.joining());
        Metric metric = cursor.edited().metrics(cursor.block()).get(name);
        return metric == null || cursor.has("/")
                ? all
                : all.stream()
                        .filter(unit -> unit.dimension()
                                == Expectation.unit(
                                                metric.kind(), cursor.clock().usualUnit())
                                        .dimension())
                        .toList();
    }

    boolean takesPlainNumber() {
        return parameter.isEmpty() || fits(typed(Unit.NONE));
    }

    private Quantity typed(Unit unit) {
        String digits = cursor.last().text();
        return new Quantity(digits.matches("\\d{1,20}(\\.\\d{1,20})?") ? new BigDecimal(digits) : BigDecimal.ONE, unit);
    }

    private boolean fits(Value value) {
        return broken(value).stream().allMatch(rule -> rule == Rule.OUT_OF_RANGE || rule == Rule.UNREADABLE_FILE);
    }

    /** The rules that a value would break here. Files are not looked for. */
    private List<Rule> broken(Value value) {
        ProblemSite site = ProblemSite.root();
        ProblemSite.attempt(() -> new TypeCheckContext(site, "", context.clock(), path -> Path.of(""))
                .conform(parameter.orElseThrow().type(), value));
        return site.problems().stream().map(Problem::rule).toList();
    }
}
