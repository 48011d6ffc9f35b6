package dev.heddle.dsl.evaluation;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.model.Expression;
import dev.heddle.dsl.syntax.DepthLimitedParser;
import dev.heddle.dsl.syntax.ModelLocations;
import dev.heddle.rule.Rule;
import dev.heddle.value.Value;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Bounds values, which params can otherwise make exponentially larger than their text. */
final class ValueSizeLimits {
    private static final int MAX_PARTS = 1 << 20;

    private final Diagnostics diagnostics;
    private final IdentityHashMap<Value, Size> known = new IdentityHashMap<>();

    private record Size(long parts, int depth) {}

    ValueSizeLimits(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    Value checked(Value value, Expression expression) {
        Size size = sizeOf(value);
        checkCount((double) size.parts(), expression);
        if (size.depth() > DepthLimitedParser.MAX_DEPTH) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    ModelLocations.of(expression),
                    "this value nests more than " + DepthLimitedParser.MAX_DEPTH + " deep",
                    "");
        }
        return value;
    }

    void checkCount(double parts, Expression expression) {
        if (parts > MAX_PARTS) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    ModelLocations.of(expression),
                    String.format(Locale.ROOT, "this makes %,.0f values; the limit is %,d", parts, MAX_PARTS),
                    "");
        }
    }

    private Size sizeOf(Value value) {
        List<Value> children = children(value);
        if (children.isEmpty()) {
            return new Size(
                    value instanceof Value.Selection selection
                            ? selection.dimensions().stream()
                                    .mapToLong(List::size)
                                    .sum()
                            : 1,
                    0);
        }
        Size size = known.get(value);
        if (size == null) {
            Size sum = children.stream()
                    .map(this::sizeOf)
                    .reduce(new Size(0, 0), (a, b) -> new Size(a.parts() + b.parts(), Math.max(a.depth(), b.depth())));
            size = new Size(sum.parts(), sum.depth() + 1);
            known.put(value, size);
        }
        return size;
    }

    private static List<Value> children(Value value) {
        if (value instanceof Value.Term call) {
            return Stream.concat(
                            call.positional().stream(), call.named().stream().map(Value.Field::value))
                    .toList();
        }
        return value instanceof Value.Sequence list
                ? list.elements()
                : value instanceof Value.Pair pair ? List.of(pair.key(), pair.value()) : List.of();
    }
}
