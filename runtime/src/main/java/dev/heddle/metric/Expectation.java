package dev.heddle.metric;

import static java.util.Objects.requireNonNull;

import dev.heddle.catalog.Parameter;
import dev.heddle.catalog.QuantityTypes;
import dev.heddle.catalog.Schema;
import dev.heddle.catalog.Settings;
import dev.heddle.catalog.TypeCheckContext;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Sequence;
import dev.heddle.value.Value.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A claim about a run's metrics.
 *
 * @param measured a metric's name, a quantity, or a list that alternates such operands with operators
 */
public record Expectation(String text, Value measured, String relation, Quantity bound) {
    private static final Map<String, IntPredicate> RELATIONS = Map.of(
            "<",
            order -> order < 0,
            "<=",
            order -> order <= 0,
            ">",
            order -> order > 0,
            ">=",
            order -> order >= 0,
            "==",
            order -> order == 0,
            "!=",
            order -> order != 0);
    private static final Set<String> OPERATORS = Set.of("+", "-", "*", "/", "div", "mod");

    /** Patterns for the metrics that not every study has, and when it has them. */
    private static final List<Map.Entry<String, String>> CONDITIONS = List.of(
            Map.entry("completion", "by an experiment of traces and batches that has no `measure`"),
            Map.entry("energy\\..*", "on a fabric that has `energy = activity(...)`"),
            Map.entry("(\\w+\\.)?round_trip\\..*", "by a traffic that `answers` another"),
            Map.entry("latency\\.ci95|warmup", "with `measure = until(...)`"));

    public static final Parameter<String> TEXT = Parameter.required("text", ValueTypes.TEXT, "The claim as written.");
    public static final Parameter<Value> MEASURED =
            Parameter.required("measured", ValueTypes.ANY, "A metric, or arithmetic on metrics.");
    public static final Parameter<String> RELATION = Parameter.required(
            "relation",
            ValueTypes.choice(RELATIONS.keySet().stream().sorted().toList(), name -> name),
            "The comparison.");
    public static final Parameter<Quantity> BOUND = Parameter.required(
            "bound",
            ValueTypes.of("a number or quantity", Expectation::conformBound, Quantity.class::cast),
            "What to compare with.");
    public static final Schema SCHEMA = Schema.of("an expectation", TEXT, MEASURED, RELATION, BOUND);

    /** How a claim fared. There is no actual value, and the claim fails, if a metric had no samples. */
    public record Verdict(Expectation expectation, Optional<Quantity> actual, boolean passed) {}

    private static Value conformBound(Value value, TypeCheckContext reading) {
        if (!(value instanceof Quantity)) {
            throw reading.site()
                    .reject(
                            Rule.WRONG_TYPE,
                            "the right side of `expect` must be a number or quantity",
                            "metrics stand on the left, as in `expect accepted / offered > 0.98`");
        }
        return value;
    }

    /** Checks the names and units of a claim against the metrics that its study will report. */
    public static Expectation plan(
            Settings settings, Map<String, Metric.Kind> metrics, Unit timeUnit, ProblemSite site) {
        Expectation claim = new Expectation(
                settings.get(TEXT), settings.get(MEASURED), settings.get(RELATION), settings.get(BOUND));
        Dimension dimension = dimension(claim.measured, metrics, timeUnit, MEASURED.in(site));
        boolean countsPackets = claim.bound.dimension() == Dimension.PACKETS
                && metrics.get(claim.measured.toString()) == Metric.Kind.PACKETS;
        if (dimension != claim.bound.dimension() && !countsPackets) {
            throw QuantityTypes.wrongUnit(
                    claim.bound,
                    List.of(dimension),
                    claim.measured instanceof Term ? claim.measured.toString() : "the bound",
                    BOUND.in(site));
        }
        return claim;
    }

    private static Dimension dimension(
            Value formula, Map<String, Metric.Kind> metrics, Unit timeUnit, ProblemSite site) {
        if (formula instanceof Quantity constant) {
            return constant.dimension();
        }
        if (formula instanceof Term metric && metric.isBare()) {
            if (!metrics.containsKey(metric.name())) {
                throw site.reject(
                        Rule.UNKNOWN_NAME,
                        "there is no metric `" + metric + "`",
                        hint(metric.name(), metrics.keySet()));
            }
            return unit(metrics.get(metric.name()), timeUnit).dimension();
        }
        if (!(formula instanceof Sequence chain) || !isChain(chain.elements())) {
            throw site.reject(Rule.WRONG_TYPE, "the left side must be a metric, or arithmetic on metrics", "");
        }
        List<Value> parts = chain.elements();
        Dimension result = dimension(parts.get(0), metrics, timeUnit, site.at(0));
        try {
            for (int i = 2; i < parts.size(); i += 2) {
                Dimension operand = dimension(parts.get(i), metrics, timeUnit, site.at(i));
                result = Quantity.of(1, result.usualUnit())
                        .apply(parts.get(i - 1).toString(), Quantity.of(1, operand.usualUnit()))
                        .dimension();
            }
        } catch (ArithmeticException e) {
            throw site.reject(Rule.BAD_ARITHMETIC, String.valueOf(e.getMessage()), "");
        }
        return result;
    }

    private static String hint(String name, Set<String> metrics) {
        for (Map.Entry<String, String> condition : CONDITIONS) {
            if (name.matches(condition.getKey())
                    && metrics.stream().noneMatch(metric -> metric.matches(condition.getKey()))) {
                return "it is reported only " + condition.getValue();
            }
        }
        List<String> longer =
                metrics.stream().filter(metric -> metric.startsWith(name + ".")).toList();
        return Spelling.hint(name, longer.isEmpty() ? metrics : longer);
    }

    private static boolean isChain(List<Value> parts) {
        return parts.size() % 2 == 1
                && IntStream.range(0, parts.size() / 2)
                        .allMatch(i -> OPERATORS.contains(parts.get(2 * i + 1).toString()));
    }

    public static Unit unit(Metric.Kind kind, Unit timeUnit) {
        return switch (kind) {
            case TIME -> timeUnit;
            case RATE -> Unit.GIGABITS_PER_SECOND;
            case LENGTH -> Unit.METRES;
            case POWER -> Unit.WATTS;
            case ENERGY -> Unit.PICOJOULES;
            case PRICE -> Unit.DOLLARS;
            case PACKETS, COUNT, RATIO -> Unit.NONE;
        };
    }

    /** Whether it is an upper bound on a latency of all traffics together. */
    public boolean limitsLatency() {
        return relation.startsWith("<") && measured.toString().matches("latency\\.\\w+");
    }

    public Verdict judge(MetricValues measurements, Unit timeUnit) {
        Map<String, Quantity> values = new HashMap<>();
        measurements
                .all()
                .forEach(reading -> reading.value()
                        .ifPresent(value ->
                                values.put(reading.name(), Quantity.of(value, unit(reading.kind(), timeUnit)))));
        Optional<Quantity> actual = evaluate(measured, values).map(value -> value.in(bound.unit()));
        return new Verdict(
                this,
                actual,
                actual.isPresent()
                        && requireNonNull(RELATIONS.get(relation))
                                .test(actual.get().compareTo(bound)));
    }

    private static Optional<Quantity> evaluate(Value formula, Map<String, Quantity> values) {
        if (!(formula instanceof Sequence chain)) {
            return Optional.ofNullable(
                    formula instanceof Quantity constant ? constant : values.get(formula.toString()));
        }
        List<Value> parts = chain.elements();
        Optional<Quantity> result = evaluate(parts.get(0), values);
        try {
            for (int i = 2; i < parts.size(); i += 2) {
                String operator = parts.get(i - 1).toString();
                Optional<Quantity> operand = evaluate(parts.get(i), values);
                result = result.flatMap(left -> operand.map(right -> left.apply(operator, right)));
            }
        } catch (ArithmeticException dividedByZero) {
            return Optional.empty();
        }
        return result;
    }
}
