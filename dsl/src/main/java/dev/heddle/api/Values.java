package dev.heddle.api;

import dev.heddle.topology.Network;
import dev.heddle.value.Quantity;
import dev.heddle.value.Unit;
import dev.heddle.value.Value;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The values that builders take. Plain Java stands for most: a number, a boolean, a {@code String} for a name, a
 * {@code List}, a {@code Map.Entry} for a pair, a {@code Map} for a block, and a {@code Path} for a file. The methods
 * here make the rest. Names and bounds are checked with the model.
 */
public final class Values {
    private Values() {}

    /** Such as {@code quantity(8, "flits")}. */
    public static Object quantity(double amount, String unit) {
        return Quantity.of(
                amount,
                Unit.of(unit).orElseThrow(() -> new IllegalArgumentException("there is no unit `" + unit + "`")));
    }

    /** Such as {@code call("torus", 4, 4)}. A last argument that is a {@code Map} holds the named ones. */
    public static Object call(String name, Object... arguments) {
        List<Value> values = Stream.of(arguments).map(Values::of).toList();
        return !values.isEmpty() && values.get(values.size() - 1) instanceof Value.Block named
                ? new Value.Term(name, values.subList(0, values.size() - 1), named.fields())
                : new Value.Term(name, values, List.of());
    }

    /** {@code array[index]}. */
    public static Object node(String array, int index) {
        return nodes(array, index, index);
    }

    /** {@code array[index][inner]...}, in an array of several dimensions. Those left out are taken whole. */
    public static Object node(String array, int index, int... inner) {
        return new Value.Selection(
                array, List.of(index), IntStream.of(inner).mapToObj(List::of).toList());
    }

    /** {@code array[first..last]}. */
    public static Object nodes(String array, int first, int last) {
        Objects.checkFromToIndex(first, last, Network.MAX_NODES);
        return new Value.Selection(
                array, IntStream.rangeClosed(first, last).boxed().toList());
    }

    /** A node with a port, counted from 1, for the end of a link, for {@code arbitration on}, or as an endpoint. */
    public static Object port(Object node, int port) {
        return new Value.Pair(of(node), Quantity.of(port));
    }

    /** A string in quotes. */
    public static Object text(String text) {
        return new Value.Text(text);
    }

    static Value of(Object value) {
        if (value instanceof Value made) {
            return made;
        } else if (value instanceof Number number) {
            return new Quantity(new BigDecimal(number.toString()), Unit.NONE);
        } else if (value instanceof Boolean flag) {
            return new Value.Flag(flag);
        } else if (value instanceof String name) {
            return Value.Term.of(name);
        } else if (value instanceof Path file) {
            return new Value.Text(file.toString());
        } else if (value instanceof List<?> list) {
            return new Value.Sequence(list.stream().map(Values::of).toList());
        } else if (value instanceof Map.Entry<?, ?> pair) {
            return new Value.Pair(of(pair.getKey()), of(pair.getValue()));
        } else if (value instanceof Map<?, ?> block) {
            return new Value.Block(block.entrySet().stream()
                    .map(field -> new Value.Field(field.getKey().toString(), of(field.getValue())))
                    .toList());
        }
        throw new IllegalArgumentException("a model has no value like " + value);
    }
}
