package dev.heddle.catalog;

import static java.util.stream.Collectors.joining;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;
import java.util.stream.IntStream;

/** The types of numbers and quantities, with their units and bounds. */
public final class QuantityTypes {
    /** Exact in any reader of JSON. */
    public static final long MAX_SEED = 1L << 53;

    private QuantityTypes() {}

    /** Inclusive bounds within one dimension. */
    public record Bounds(Quantity least, Quantity most, boolean whole) {
        public static Bounds whole(long least, long most, Unit unit) {
            return new Bounds(Quantity.of(least, unit), Quantity.of(most, unit), true);
        }

        public static Bounds real(double least, double most, Unit unit) {
            return new Bounds(Quantity.of(least, unit), Quantity.of(most, unit), false);
        }

        Dimension dimension() {
            return least.dimension();
        }

        String describe() {
            String noun = dimension() != Dimension.SCALAR ? dimension().noun() : whole ? "a whole number" : "a number";
            return noun + " " + range();
        }

        private String range() {
            return "from " + (least.unit() == most.unit() ? least.amount().toPlainString() : least) + " to " + most;
        }

        /** Whether a plain number that is too large for a share would fit as a percentage. */
        private boolean isPercentage(Quantity quantity) {
            Quantity share = new Quantity(quantity.amount(), Unit.PERCENT);
            return !whole
                    && quantity.isWhole()
                    && quantity.unit() == Unit.NONE
                    && most.compareTo(Quantity.of(1)) <= 0
                    && share.compareTo(least) >= 0
                    && share.compareTo(most) <= 0;
        }

        private void check(Quantity quantity, TypeCheckContext reading) {
            if (quantity.compareTo(least) < 0 || quantity.compareTo(most) > 0) {
                throw reading.mismatch(
                        Rule.OUT_OF_RANGE,
                        range(),
                        quantity,
                        isPercentage(quantity) ? "did you mean `" + quantity + "%`?" : "");
            }
            if (whole
                    && !(dimension() == Dimension.DATA
                            ? quantity.in(Unit.BYTES).amount().scale() <= 0
                            : quantity.isWhole())) {
                throw reading.mismatch(Rule.WRONG_TYPE, "a whole number", quantity, "");
            }
        }
    }

    public static ValueType<Integer> count(int least, int most) {
        return count(least, most, Unit.NONE);
    }

    /** A whole number of the unit, which may be written in any unit of the same dimension. */
    public static ValueType<Integer> count(int least, int most, Unit unit) {
        return quantity(Bounds.whole(least, most, unit))
                .map(quantity -> quantity.in(unit).amount().intValueExact());
    }

    public static ValueType<Long> seed() {
        return quantity(Bounds.whole(0, MAX_SEED, Unit.NONE))
                .map(quantity -> quantity.base().longValueExact());
    }

    /** Read in the base unit of its dimension. */
    public static ValueType<Double> real(double least, double most, Unit unit) {
        return quantity(Bounds.real(least, most, unit))
                .map(quantity -> quantity.base().doubleValue());
    }

    /** A quantity in any one of several dimensions. */
    public static ValueType<Quantity> quantity(Bounds... alternatives) {
        List<Bounds> all = List.of(alternatives);
        return ValueTypes.of(describe(all), (value, reading) -> conform(value, reading, all), Quantity.class::cast);
    }

    /** One of a few whole numbers of the unit. */
    public static ValueType<Integer> oneOf(Unit unit, int... options) {
        List<Quantity> allowed = IntStream.of(options)
                .mapToObj(option -> Quantity.of(option, unit))
                .toList();
        String description = allowed.stream().map(Quantity::toString).collect(joining(", ", "one of ", ""));
        return ValueTypes.of(
                description,
                (value, reading) -> {
                    if (value instanceof Quantity quantity && quantity.dimension() != unit.dimension()) {
                        throw wrongUnit(quantity, List.of(unit.dimension()), reading.subject(), reading.site());
                    }
                    if (value instanceof Quantity quantity
                            && allowed.stream().anyMatch(option -> option.compareTo(quantity) == 0)) {
                        return value;
                    }
                    throw reading.mismatch(
                            Rule.OUT_OF_RANGE,
                            description,
                            value,
                            unit == Unit.BYTES ? "1 KiB is 1024 B, and 1 KB is 1000 B" : "");
                },
                value -> ((Quantity) value).in(unit).amount().intValueExact());
    }

    /** A span in whichever clock the configuration has, read in its ticks. The second bounds are for InfiniBand's. */
    public static ValueType<Double> span(Bounds otherwise, Bounds time) {
        return ValueTypes.of(
                otherwise.describe() + "; with InfiniBand, " + time.describe(),
                (value, reading) ->
                        conform(value, reading, List.of(reading.clock() == Dimension.TIME ? time : otherwise)),
                value -> ((Quantity) value).base().doubleValue());
    }

    /** A point or span of simulated time, in whole ticks. */
    public static ValueType<Long> time(int leastTicks) {
        return span(
                        Bounds.whole(leastTicks, 1_000_000_000, Unit.CYCLES),
                        new Bounds(Quantity.of(leastTicks, Unit.NANOSECONDS), Quantity.of(1000, Unit.SECONDS), false))
                .map(Math::round);
    }

    private static String describe(List<Bounds> alternatives) {
        return alternatives.stream().map(Bounds::describe).collect(joining(", or "));
    }

    private static Value conform(Value value, TypeCheckContext reading, List<Bounds> alternatives) {
        if (!(value instanceof Quantity quantity)) {
            throw reading.mismatch(Rule.WRONG_TYPE, describe(alternatives), value, "");
        }
        for (Bounds bounds : alternatives) {
            if (bounds.dimension() == quantity.dimension()) {
                bounds.check(quantity, reading);
                return quantity;
            }
        }
        throw wrongUnit(
                quantity, alternatives.stream().map(Bounds::dimension).toList(), reading.subject(), reading.site());
    }

    /** Reports a quantity that has none of the wanted dimensions. */
    public static RejectedException wrongUnit(
            Quantity found, List<Dimension> wanted, String subject, ProblemSite site) {
        // Only a number without a unit can keep its amount: 64 B are not 64 flits.
        boolean keepsAmount = found.unit() == Unit.NONE || wanted.equals(List.of(Dimension.SCALAR));
        String hint = wanted.stream()
                .map(Dimension::usualUnit)
                .map(unit -> "`" + (keepsAmount ? new Quantity(found.amount(), unit) : unit.symbol()) + "`")
                .collect(joining(" or ", keepsAmount ? "write " : "give it in ", ""));
        List<Unit> units = wanted.get(0).units();
        if (wanted.size() == 1 && wanted.get(0) != Dimension.SCALAR && units.size() > 1) {
            hint += units.stream().map(Unit::symbol).collect(joining(", ", ", or use another of ", ""));
        }
        if (found.unit() == Unit.NONE) {
            return site.reject(Rule.MISSING_UNIT, "`%s` needs a unit after %s".formatted(subject, found), hint);
        }
        String expected = wanted.stream().map(Dimension::noun).collect(joining(" or "));
        return site.reject(Rule.WRONG_UNIT, "`%s` must be %s, but is %s".formatted(subject, expected, found), hint);
    }
}
