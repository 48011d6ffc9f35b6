package dev.heddle.infiniband.policy;

import dev.heddle.catalog.ValueType;
import dev.heddle.catalog.ValueTypes;
import dev.heddle.rule.Rule;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some unsigned numbers of 64 bits, such as service IDs or GUIDs. Their text is the one of OpenSM's files. */
public record NumberRanges(List<Range> ranges) {
    private static final String NUMBER = "0[xX]\\p{XDigit}{1,16}";
    static final Pattern TEXT = Pattern.compile("(" + NUMBER + ")(?: ?- ?(" + NUMBER + "))?");

    /** Both ends are included. */
    public record Range(long first, long last) {
        public static Range of(long one, long other) {
            return Long.compareUnsigned(one, other) <= 0 ? new Range(one, other) : new Range(other, one);
        }

        /** Of a whole number, or of a string that matches {@link #TEXT}. */
        static Range of(Value value) {
            if (value instanceof Quantity number) {
                return of(number.base().longValueExact(), number.base().longValueExact());
            }
            long[] ends = Stream.of(((Value.Text) value).text().split("-"))
                    .mapToLong(end -> Long.parseUnsignedLong(end.strip().substring(2), 16))
                    .toArray();
            return of(ends[0], ends[ends.length - 1]);
        }

        public boolean contains(long number) {
            return Long.compareUnsigned(first, number) <= 0 && Long.compareUnsigned(number, last) <= 0;
        }

        @Override
        public String toString() {
            return "0x" + Long.toHexString(first) + (first == last ? "" : "-0x" + Long.toHexString(last));
        }
    }

    /** One number up to a bound, or in quotes a hexadecimal one or a range of them. */
    static ValueType<Range> element(long most) {
        String description = "a whole number, or in quotes one like \"0x1f\" or a range like \"0x10-0x1f\""
                + (most < 0 ? "" : ", up to " + most);
        return ValueTypes.of(
                description,
                (value, reading) -> {
                    boolean isNumber = value instanceof Quantity number
                            && number.unit() == Unit.NONE
                            && number.isWhole()
                            && number.amount().signum() >= 0
                            && number.amount().toBigInteger().bitLength() < Long.SIZE;
                    if (!isNumber
                            && !(value instanceof Value.Text text
                                    && TEXT.matcher(text.text()).matches())) {
                        throw reading.mismatch(Rule.WRONG_TYPE, description, value, "");
                    }
                    if (Long.compareUnsigned(Range.of(value).last(), most) > 0) {
                        throw reading.mismatch(Rule.OUT_OF_RANGE, "at most " + most, value, "");
                    }
                    return value;
                },
                Range::of);
    }

    /** Sorts the ranges, and joins those that touch. */
    public static NumberRanges of(Stream<Range> some) {
        Deque<Range> joined = new ArrayDeque<>();
        some.sorted(Comparator.comparing(Range::first, Long::compareUnsigned)).forEachOrdered(range -> {
            Range before = joined.peekLast();
            if (before == null || !(before.contains(range.first()) || before.last() + 1 == range.first())) {
                joined.add(range);
            } else if (!before.contains(range.last())) {
                joined.add(new Range(joined.removeLast().first(), range.last()));
            }
        });
        return new NumberRanges(List.copyOf(joined));
    }

    public boolean isEmpty() {
        return ranges.isEmpty();
    }

    public boolean contains(long number) {
        return ranges.stream().anyMatch(range -> range.contains(number));
    }

    OptionalLong first() {
        return ranges.stream().mapToLong(Range::first).findFirst();
    }

    /** As a condition on a request: no numbers let any request pass, and some need one of them. */
    boolean admits(OptionalLong asked) {
        return isEmpty() || (asked.isPresent() && contains(asked.getAsLong()));
    }

    /** As a condition: whether it admits every request that the other does. */
    boolean admitsAll(NumberRanges other) {
        return isEmpty()
                || (!other.isEmpty()
                        && other.ranges.stream()
                                .allMatch(inner -> ranges.stream()
                                        .anyMatch(outer ->
                                                outer.contains(inner.first()) && outer.contains(inner.last()))));
    }

    @Override
    public String toString() {
        return ranges.stream().map(Range::toString).collect(Collectors.joining(", "));
    }
}
