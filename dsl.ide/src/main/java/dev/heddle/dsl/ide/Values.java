package dev.heddle.dsl.ide;

import dev.heddle.catalog.Entry;
import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.Reading;
import dev.heddle.configuration.ExperimentSchema;
import dev.heddle.configuration.FabricSchema;
import dev.heddle.dsl.manual.Explanations;
import dev.heddle.dsl.syntax.Token;
import dev.heddle.fault.FaultSchema;
import dev.heddle.metric.Expectation;
import dev.heddle.metric.Metric;
import dev.heddle.qos.QosSchema;
import dev.heddle.rule.Problem;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.topology.Wiring;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can stand in a value. Units, nodes and params are offered if the very type that will check them takes them. */
final class Values {
    private final Spot spot;
    /** In a param, the place where it is used. */
    private final Spot context;

    private final Optional<Parameter<?>> parameter;

    Values(Spot spot) {
        this.spot = spot;
        context = spot.use().orElse(spot);
        parameter = spot.parameter();
    }

    Stream<Proposal> propose() {
        if (spot.isOfMetrics()) {
            return spot.draft().metrics(spot.block()).entrySet().stream()
                    .map(metric -> Proposal.of(metric.getKey(), Role.METRIC, Explanations.of(metric.getValue())));
        }
        if (spot.last().is(",") && spot.frames().element().named) {
            return argumentKeys();
        }
        boolean isWhole =
                List.of("=", "(", "[", ",", "--", "link").contains(spot.last().text());
        return Stream.of(
                        isWhole ? argumentKeys() : Stream.<Proposal>empty(),
                        isWhole ? words() : Stream.<Proposal>empty(),
                        params(isWhole),
                        variables())
                .flatMap(proposals -> proposals);
    }

    private Stream<Proposal> argumentKeys() {
        Spot.Frame frame = spot.frames().element();
        return frame.call.filter(any -> !spot.last().is("=")).stream()
                .flatMap(entry -> entry.arguments().parameters().stream())
                .filter(argument -> !frame.keys.contains(argument.name()))
                .map(Beginnings::key);
    }

    private Stream<Proposal> words() {
        if (parameter.isEmpty()) {
            boolean isFree = List.of("param", "sweep").contains(spot.keyword())
                    && spot.frames().stream().allMatch(frame -> frame.call.isEmpty());
            return isFree ? spot.entries().map(Values::call) : Stream.empty();
        }
        return Stream.of(
                        spot.entries().map(Values::call),
                        parameter.get().type().words().stream()
                                .map(word -> Proposal.of(word, Role.ENTRY, Explanations.of(parameter.get()))),
                        names(parameter.get()))
                .flatMap(proposals -> proposals);
    }

    /** An entry that needs arguments comes with those of its example, to type over. */
    private static Proposal call(Entry<?> entry) {
        AtomicInteger stop = new AtomicInteger();
        String snippet = entry.arguments().parameters().stream().noneMatch(Parameter::required)
                ? entry.name()
                : Pattern.compile("(?<=\\(|, |= )(?:\\[[^\\]]*]|(?:\\w+\\[[^\\]]*]|[^,()=\\[])+?)(?=[,)])")
                        .matcher(entry.example().replace("$", "\\$"))
                        .replaceAll(value ->
                                Matcher.quoteReplacement("${" + stop.incrementAndGet() + ":" + value.group() + "}"));
        return new Proposal(entry.name(), Role.ENTRY, snippet, Explanations.of(entry));
    }

    private Stream<Proposal> names(Parameter<?> wanted) {
        Draft draft = spot.draft();
        Optional<Statement> fabric = draft.fabricOf(context.block());
        if (wanted.equals(ExperimentSchema.FAULTS) || wanted.equals(ExperimentSchema.LAYOUT)) {
            return Stream.concat(
                    Headings.declared(draft.declarations(wanted.name())
                            .filter(found -> draft.fabricOf(found).equals(fabric))),
                    Stream.of(Proposal.of(ExperimentSchema.NONE, Role.ENTRY, "")));
        }
        if (wanted.equals(FabricSchema.QOS_NAME)) {
            return Headings.declared(draft.declarations("qos"));
        }
        if (wanted.equals(ExperimentSchema.LEVEL) || wanted.equals(QosSchema.HIGH) || wanted.equals(QosSchema.LOW)) {
            return Headings.declared(draft.qosOf(context.block()).stream()
                    .flatMap(qos -> qos.all(wanted.equals(ExperimentSchema.LEVEL) ? "level" : "lane")));
        }
        if (broken(new Value.Selection("node", List.of(0))).isEmpty()) {
            List<String> kinds = wanted.equals(Wiring.LEFT) || wanted.equals(FaultSchema.NODES)
                    ? List.of("switch", "host")
                    : List.of(context.block().keyword().equals("traffic") ? "host" : "switch");
            return Headings.declared(
                    fabric.stream().flatMap(found -> kinds.stream().flatMap(found::all)));
        }
        return Stream.empty();
    }

    /** As a whole value a param must fit; in arithmetic it must be a number. One whose value is unknown may do either. */
    private Stream<Proposal> params(boolean isWhole) {
        Map<String, Value> values = ParamValues.of(spot.draft());
        return Headings.declared(spot.draft().declarations("param")).filter(param -> {
            Value value = values.getOrDefault(param.label(), Value.Invalid.INSTANCE);
            boolean isOwn = spot.before().size() > 1
                    && spot.keyword().equals("param")
                    && spot.before().get(1).is(param.label());
            if (isOwn || value instanceof Value.Invalid) {
                return !isOwn;
            }
            return isWhole ? parameter.map(any -> fits(value)).orElse(true) : value instanceof Quantity;
        });
    }

    private Stream<Proposal> variables() {
        return Stream.iterate(
                        spot.block(),
                        block -> block.keyword().equals("for"),
                        block -> Objects.requireNonNull(block.parent))
                .flatMap(loop -> IntStream.range(2, loop.head.size())
                        .filter(i -> loop.head.get(i).is("in"))
                        .mapToObj(i -> loop.head.get(i - 1)))
                .map(variable -> Proposal.of(variable.text(), Role.PARAM, ""));
    }

    /** For the number before the spot: the units that make it valid or, if none does, those of the right kind. */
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
                .map(unit -> Proposal.of(unit.symbol(), Role.UNIT, Explanations.of(unit)))
                .toList();
    }

    private List<Unit> unitsWithoutParameter(List<Unit> all) {
        if (!spot.keyword().equals("expect")) {
            return List.of("param", "sweep").contains(spot.keyword()) ? all : List.of();
        }
        String name = spot.before().stream()
                .skip(1)
                .takeWhile(token -> token.isWord() || token.is("."))
                .map(Token::text)
                .collect(Collectors.joining());
        Metric metric = spot.draft().metrics(spot.block()).get(name);
        return metric == null || spot.has("/")
                ? all
                : all.stream()
                        .filter(unit -> unit.dimension()
                                == Expectation.unit(metric.kind(), spot.clock().usualUnit())
                                        .dimension())
                        .toList();
    }

    boolean takesPlainNumber() {
        return parameter.isEmpty() || fits(typed(Unit.NONE));
    }

    private Quantity typed(Unit unit) {
        String digits = spot.last().text();
        return new Quantity(digits.matches("\\d{1,20}(\\.\\d{1,20})?") ? new BigDecimal(digits) : BigDecimal.ONE, unit);
    }

    private boolean fits(Value value) {
        return broken(value).stream().allMatch(rule -> rule == Rule.OUT_OF_RANGE || rule == Rule.UNREADABLE_FILE);
    }

    /** The rules that a value would break here. Files are not looked for. */
    private List<Rule> broken(Value value) {
        Site site = Site.root();
        Site.attempt(() -> new Reading(site, "", context.clock(), path -> Path.of(""))
                .conform(parameter.orElseThrow().type(), value));
        return site.problems().stream().map(Problem::rule).toList();
    }
}
