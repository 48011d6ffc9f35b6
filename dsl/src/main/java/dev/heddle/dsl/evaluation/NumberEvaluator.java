package dev.heddle.dsl.evaluation;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.model.ModelPackage;
import dev.heddle.dsl.model.NumberLiteral;
import dev.heddle.dsl.model.RangeExpression;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Literals, ranges and indices, in exact decimal arithmetic. */
final class NumberEvaluator {
    private static final int MAX_DIGITS = 100;
    private static final List<String> UNITS = Arrays.stream(Unit.values())
            .filter(unit -> unit != Unit.NONE)
            .map(Unit::symbol)
            .toList();

    /** Of all the ranges that one evaluator goes through. Each value takes about 100 bytes. */
    private static final int MAX_RANGE_VALUES = 1 << 22;

    private final Diagnostics diagnostics;
    private double rangeValues;

    NumberEvaluator(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    Quantity literal(NumberLiteral literal) {
        String digits = literal.getDigits();
        if (digits.length() > MAX_DIGITS || digits.matches(".*[eE].?\\d{5,}")) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED, ModelLocations.of(literal), "this number has too many digits", "");
        }
        return new Quantity(
                new BigDecimal(digits),
                literal.getUnit() == null
                        ? Unit.NONE
                        : Unit.of(literal.getUnit()).orElseThrow(() -> unknownUnit(literal)));
    }

    private RejectedException unknownUnit(NumberLiteral literal) {
        String word = literal.getUnit();
        SourceLocation place = ModelLocations.of(literal, ModelPackage.Literals.NUMBER_LITERAL__UNIT);

        List<String> sameLetters = UNITS.stream().filter(word::equalsIgnoreCase).toList();
        return diagnostics.reject(
                Rule.UNKNOWN_UNIT,
                place,
                "there is no unit `" + word + "`",
                sameLetters.size() > 1
                        ? Spelling.choices(sameLetters)
                        : Spelling.suggest(word, UNITS).orElse("the units are " + String.join(", ", UNITS)));
    }

    Quantity require(Value value, Expression expression) {
        if (value instanceof Quantity quantity) {
            return quantity;
        }
        if (ReferenceNames.isUndeclared(expression) && value instanceof Value.Term) {
            throw diagnostics.reject(
                    Rule.UNKNOWN_NAME,
                    ModelLocations.of(expression),
                    "there is no param `" + value + "`",
                    Spelling.hint(value.toString(), ReferenceNames.valuesAt(expression)));
        }
        throw diagnostics.reject(Rule.WRONG_TYPE, ModelLocations.of(expression), "a number is needed here", "");
    }

    int index(Value value, Expression expression) {
        Quantity number = require(value, expression);
        if (number.dimension() != Dimension.SCALAR
                || !number.isWhole()
                || number.amount().signum() < 0
                || number.compareTo(Quantity.of(Integer.MAX_VALUE)) > 0) {
            throw diagnostics.reject(
                    Rule.OUT_OF_RANGE,
                    ModelLocations.of(expression),
                    "an index must be a whole number from 0, but is " + number,
                    "");
        }
        return number.base().intValueExact();
    }

    /** Both ends are included, the last if a step lands on it. Without a step, whole numbers go up by one of their unit. */
    List<Quantity> range(Quantity first, Quantity last, Optional<Quantity> given, RangeExpression range) {
        Quantity step = given.orElse(Quantity.of(1, first.unit()));
        if (first.dimension() != last.dimension() || first.dimension() != step.dimension()) {
            throw diagnostics.reject(
                    Rule.WRONG_UNIT,
                    ModelLocations.of(range),
                    "the ends and the step of a range must measure the same thing",
                    "give each its unit, as in `2 flits..8 flits step 2 flits`");
        }
        if (given.isEmpty()
                && (first.amount().scale() > 0 || last.in(first.unit()).amount().scale() > 0)) {
            throw diagnostics.reject(
                    Rule.MISSING_PROPERTY,
                    ModelLocations.of(range),
                    "a range of fractions needs a step",
                    "write `" + first + ".." + last + " step ...`");
        }
        if (step.amount().signum() == 0) {
            throw diagnostics.reject(Rule.OUT_OF_RANGE, ModelLocations.of(range.getStep()), "a step cannot be 0", "");
        }
        double count = last.base()
                        .subtract(first.base())
                        .divide(step.base(), 0, RoundingMode.FLOOR)
                        .doubleValue()
                + 1;
        new ValueSizeLimits(diagnostics).checkCount(count, range);
        if (rangeValues > MAX_RANGE_VALUES) {
            throw new RejectedException();
        }
        rangeValues += Math.max(0, count);
        if (rangeValues > MAX_RANGE_VALUES) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    ModelLocations.of(range),
                    String.format(
                            Locale.ROOT,
                            "with this range, the ranges that are read together have over %,d values",
                            MAX_RANGE_VALUES),
                    "");
        }
        return IntStream.range(0, (int) Math.max(0, count))
                .mapToObj(i -> first.plus(step.times(Quantity.of(i))))
                .toList();
    }
}
