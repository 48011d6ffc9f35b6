package dev.heddle.dsl.evaluation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceMap;
import dev.heddle.dsl.model.Argument;
import dev.heddle.dsl.model.Chain;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.ListExpression;
import dev.heddle.dsl.model.Named;
import dev.heddle.dsl.model.Negation;
import dev.heddle.dsl.model.NumberLiteral;
import dev.heddle.dsl.model.PairExpression;
import dev.heddle.dsl.model.Param;
import dev.heddle.dsl.model.Parenthesized;
import dev.heddle.dsl.model.RackBlock;
import dev.heddle.dsl.model.RangeExpression;
import dev.heddle.dsl.model.Reference;
import dev.heddle.dsl.model.StringLiteral;
import dev.heddle.dsl.model.Subscript;
import dev.heddle.dsl.model.Variable;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.topology.NodeNames;
import dev.heddle.value.Quantity;
import dev.heddle.value.Value;
import dev.heddle.value.Value.Field;
import dev.heddle.value.Value.Invalid;
import dev.heddle.value.Value.Sequence;
import dev.heddle.value.Value.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;

/**
 * Evaluates expressions at one sweep point, and records where each value was written. An expression with an error gives
 * {@link Invalid}, about which nothing more is said.
 */
public final class Evaluator {
    private static final int MAX_RECURSION = 300;
    private static final int MOST_MARKED = 100_000;

    private final ParamBindings bindings;
    private final SourceMap<EObject> sources;
    private final Diagnostics diagnostics;
    private final NumberEvaluator numbers;
    private final ValueSizeLimits sizes;
    private final Map<Param, Value> params = new LinkedHashMap<>();
    private final Set<Param> inProgress = new LinkedHashSet<>();
    private final Map<Variable, Value> variables = new HashMap<>();
    private int depth;

    public Evaluator(ParamBindings bindings, SourceMap<EObject> sources, Diagnostics diagnostics) {
        this.bindings = bindings;
        this.sources = sources;
        this.diagnostics = diagnostics;
        this.numbers = new NumberEvaluator(diagnostics);
        this.sizes = new ValueSizeLimits(diagnostics);
    }

    /** The params read so far, with their values. */
    public Map<Param, Value> paramsRead() {
        return Collections.unmodifiableMap(params);
    }

    public void bind(Variable variable, Value value) {
        variables.put(variable, value);
    }

    public Value evaluate(Expression expression) {
        depth++;
        try {
            if (depth > MAX_RECURSION) {
                throw diagnostics.reject(
                        Rule.LIMIT_EXCEEDED,
                        ModelLocations.of(expression),
                        "params and expressions nest more than " + MAX_RECURSION + " deep here",
                        "");
            }
            Value value = compute(expression);
            return value instanceof Invalid || sources.origin(value).isPresent()
                    ? value
                    : sources.mark(sizes.checked(value, expression), expression);
        } catch (ArithmeticException e) {
            diagnostics.report(Rule.BAD_ARITHMETIC, ModelLocations.of(expression), String.valueOf(e.getMessage()), "");
            return Invalid.INSTANCE;
        } catch (RejectedException e) {
            return Invalid.INSTANCE;
        } finally {
            depth--;
        }
    }

    /** The values that a sweep or loop goes through: a list's elements, or else the one value. */
    public List<Value> enumerate(Expression expression, boolean mayBeEmpty) {
        Value value =
                mayBeEmpty && expression instanceof RangeExpression range ? range(range, true) : valid(expression);
        List<Value> values = value instanceof Sequence list ? list.elements() : List.of(value);
        if (values.isEmpty() && !mayBeEmpty) {
            throw diagnostics.reject(Rule.EMPTY_SELECTION, ModelLocations.of(expression), "this list is empty", "");
        }
        return values;
    }

    public Value valueOf(Param param) {
        Value known = params.get(param);
        if (known != null) {
            return known;
        }
        if (!inProgress.add(param)) {
            String cycle = inProgress.stream()
                    .dropWhile(other -> other != param)
                    .map(Param::getName)
                    .collect(joining(" -> ", "", " -> " + param.getName()));
            diagnostics.report(
                    Rule.CYCLIC_PARAM,
                    ModelLocations.of(param),
                    "`%s` depends on itself: %s".formatted(param.getName(), cycle),
                    "");
            return Invalid.INSTANCE;
        }
        Value swept = bindings.swept().get(param);
        Value value = swept != null ? swept : evaluate(bindings.set().getOrDefault(param, param.getValue()));
        inProgress.remove(param);
        params.put(param, value);
        return value;
    }

    private Value valid(Expression expression) {
        Value value = evaluate(expression);
        if (value instanceof Invalid) {
            throw new RejectedException();
        }
        return value;
    }

    private List<Value> valid(List<Expression> expressions) {
        return ProblemSite.attemptAll(expressions.size(), i -> valid(expressions.get(i)));
    }

    private Value compute(Expression expression) {
        if (expression instanceof NumberLiteral literal) {
            return numbers.literal(literal);
        } else if (expression instanceof StringLiteral literal) {
            return new Value.Text(literal.getText());
        } else if (expression instanceof Parenthesized parenthesized) {
            return evaluate(parenthesized.getInner());
        } else if (expression instanceof Negation negation) {
            return quantity(negation.getOperand()).negate();
        } else if (expression instanceof Chain chain) {
            return chain(chain);
        } else if (expression instanceof RangeExpression range) {
            return range(range, false);
        } else if (expression instanceof PairExpression pair) {
            List<Value> sides = valid(List.of(pair.getKey(), pair.getValue()));
            return new Value.Pair(sides.get(0), sides.get(1));
        } else if (expression instanceof ListExpression list) {
            return list(list);
        }
        return reference((Reference) expression);
    }

    private Quantity quantity(Expression expression) {
        return numbers.require(valid(expression), expression);
    }

    private Value chain(Chain chain) {
        List<Quantity> operands = ProblemSite.attemptAll(
                chain.getOperands().size(), i -> quantity(chain.getOperands().get(i)));
        Quantity result = operands.get(0);
        for (int i = 1; i < operands.size(); i++) {
            result = result.apply(chain.getOperators().get(i - 1), operands.get(i));
        }
        return result;
    }

    private Sequence range(RangeExpression range, boolean mayBeEmpty) {
        Optional<Quantity> step = Optional.ofNullable(range.getStep()).map(this::quantity);
        List<Quantity> values = numbers.range(quantity(range.getFirst()), quantity(range.getLast()), step, range);
        if (values.isEmpty() && !mayBeEmpty) {
            throw diagnostics.reject(
                    Rule.EMPTY_SELECTION,
                    ModelLocations.of(range),
                    "this range is empty",
                    "swap its ends, or give it a `step` that leads from the first to the last");
        }
        // A value of a long range gets its origin only where it is used, which saves most of the time and memory.
        if (values.size() <= MOST_MARKED) {
            values.forEach(value -> sources.mark(value, range));
        }
        return new Sequence(List.copyOf(values));
    }

    /** A range written in a list adds its values to that list. */
    private Value list(ListExpression list) {
        List<Value> elements = new ArrayList<>();
        boolean valid = true;
        for (Expression element : list.getElements()) {
            Value value = evaluate(element);
            valid &= !(value instanceof Invalid);
            elements.addAll(
                    element instanceof RangeExpression && value instanceof Sequence range
                            ? range.elements()
                            : List.of(value));
            sizes.checkCount(elements.size(), list);
        }
        return valid ? new Sequence(List.copyOf(elements)) : Invalid.INSTANCE;
    }

    private Value reference(Reference reference) {
        String name = ReferenceNames.of(reference);
        // On a floor, `Storage.leaf` names the switches of one of its fabrics.
        boolean isOfFabric = reference.getMembers().size() == 1
                && !reference.isCall()
                && EcoreUtil2.getContainerOfType(reference, RackBlock.class) != null;
        if (!reference.getMembers().isEmpty() && !isOfFabric) {
            throw diagnostics.reject(
                    Rule.UNKNOWN_NAME,
                    ModelLocations.of(reference),
                    "`" + name + "` is no value",
                    "metrics stand on the left of `expect`, and a file's path in quotes");
        }
        if (reference.isCall()) {
            return call(name, reference.getArguments());
        }
        Named target = reference.getTarget();
        Value named = isOfFabric
                ? Term.of(name)
                : target instanceof Param param
                        ? valueOf(param)
                        : target instanceof Variable variable ? requireNonNull(variables.get(variable)) : word(name);
        for (Subscript subscript : reference.getSubscripts()) {
            named = named instanceof Invalid ? named : select(named, subscript, reference);
        }
        return named;
    }

    private static Value word(String name) {
        return name.equals("true") || name.equals("false") ? new Value.Flag(name.equals("true")) : Term.of(name);
    }

    private Value call(String name, List<Argument> arguments) {
        List<Value> values = valid(arguments.stream().map(Argument::getValue).toList());
        List<Value> positional = new ArrayList<>();
        List<Field> named = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Argument argument = arguments.get(i);
            if (argument.getKey() != null) {
                named.add(sources.mark(new Field(argument.getKey(), values.get(i)), argument));
            } else if (named.isEmpty()) {
                positional.add(values.get(i));
            } else {
                throw diagnostics.reject(
                        Rule.SYNTAX,
                        ModelLocations.of(argument),
                        "an argument without a name follows a named one",
                        "put it first, or name it");
            }
        }
        return new Term(name, List.copyOf(positional), List.copyOf(named));
    }

    /** Members of an array of nodes, or one element of a list. */
    private Value select(Value named, Subscript subscript, Reference reference) {
        List<Integer> indices = new ArrayList<>();
        for (Expression index : subscript.getIndices()) {
            enumerate(index, false).forEach(value -> indices.add(numbers.index(value, index)));
            sizes.checkCount(indices.size(), reference);
        }
        if (named instanceof Term array && array.isBare()) {
            return new Value.Selection(array.name(), List.copyOf(indices));
        }
        if (named instanceof Value.Selection outer && outer.dimensions().size() < NodeNames.MAX_DIMENSIONS) {
            return new Value.Selection(
                    outer.name(),
                    outer.indices(),
                    Stream.concat(outer.inner().stream(), Stream.of(List.copyOf(indices)))
                            .toList());
        }
        if (!(named instanceof Sequence list) || indices.size() != 1) {
            throw diagnostics.reject(
                    Rule.WRONG_TYPE,
                    ModelLocations.of(reference),
                    "an index picks nodes of an array, or one element of a list",
                    named instanceof Value.Selection
                            ? "an array has at most " + NodeNames.MAX_DIMENSIONS + " dimensions"
                            : "");
        }
        if (indices.get(0) >= list.elements().size()) {
            throw diagnostics.reject(
                    Rule.OUT_OF_RANGE,
                    ModelLocations.of(reference),
                    "this list has %d elements, and no index %d"
                            .formatted(list.elements().size(), indices.get(0)),
                    "indices count from 0");
        }
        return list.elements().get(indices.get(0));
    }
}
