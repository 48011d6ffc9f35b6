package dev.heddle.catalog;

import static java.util.stream.Collectors.joining;

import dev.heddle.rule.Rejected;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Site;
import dev.heddle.value.Dimension;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.List;

/** The types of numbers and quantities, with their units and bounds. */
public final class Amounts {
    private Amounts() {}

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

        private void check(Quantity quantity, Reading reading) {
            if (quantity.compareTo(least) < 0 || quantity.compareTo(most) > 0) {
                throw reading.mismatch(Rule.OUT_OF_RANGE, range(), quantity, "");
            }
            if (whole
                    && !(dimension() == Dimension.DATA
                            ? quantity.in(Unit.BYTES).amount().scale() <= 0
                            : quantity.isWhole())) {
                throw reading.mismatch(Rule.WRONG_TYPE, "a whole number", quantity, "");
            }
        }
    }

    public static Type<Integer> count(int least, int most) {
        return count(least, most, Unit.NONE);
    }

    /** A whole number of the unit, which may be written in any unit of the same dimension. */
    public static Type<Integer> count(int least, int most, Unit unit) {
        return quantity(Bounds.whole(least, most, unit))
                .map(quantity -> quantity.in(unit).amount().intValueExact());
    }

    public static Type<Long> seed() {
        return quantity(Bounds.whole(0, 1L << 53, Unit.NONE))
                .map(quantity -> quantity.base().longValueExact());
    }

    /** Read in the base unit of its dimension. */
    public static Type<Double> real(double least, double most, Unit unit) {
        return quantity(Bounds.real(least, most, unit))
                .map(quantity -> quantity.base().doubleValue());
    }

    /** A quantity in any one of several dimensions. */
    public static Type<Quantity> quantity(Bounds... alternatives) {
        List<Bounds> all = List.of(alternatives);
        return Types.of(describe(all), (value, reading) -> conform(value, reading, all), Quantity.class::cast);
    }

    /** A span in the fabric's own clock, read in its ticks: cycles or picoseconds. */
    public static Type<Double> span(Bounds cycles, Bounds time) {
        return Types.of(
                describe(List.of(cycles, time)),
                (value, reading) ->
                        conform(value, reading, List.of(reading.clock() == Dimension.CYCLES ? cycles : time)),
                value -> ((Quantity) value).base().doubleValue());
    }

    /** A point or span of simulated time, in whole ticks. */
    public static Type<Long> time(int leastTicks) {
        return span(
                        Bounds.whole(leastTicks, 1_000_000_000, Unit.CYCLES),
                        new Bounds(Quantity.of(leastTicks, Unit.NANOSECONDS), Quantity.of(1000, Unit.SECONDS), false))
                .map(Math::round);
    }

    private static String describe(List<Bounds> alternatives) {
        return alternatives.stream().map(Bounds::describe).collect(joining(", or "));
    }

    private static Value conform(Value value, Reading reading, List<Bounds> alternatives) {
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
    public static Rejected wrongUnit(Quantity found, List<Dimension> wanted, String subject, Site site) {
        String hint = wanted.stream()
                .map(dimension -> "`" + new Quantity(found.amount(), dimension.usualUnit()) + "`")
                .collect(joining(" or ", "write ", ""));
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
