package dev.heddle;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** InfiniBand fabrics for the tests, in the JSON of {@link Models}. Lane i is {@code Li}, and carries the level {@code Si}. */
public final class Subnets {
    private Subnets() {}

    public static String standard(String arguments) {
        return "'standard': {'$call': 'infiniband'" + (arguments.isEmpty() ? "" : ", " + arguments) + "}";
    }

    /** The shared lanes follow those of the levels, whose properties are given. */
    public static String withQos(String fabric, List<String> levels, int sharedLanes, String rest) {
        List<String> lanes = IntStream.range(0, levels.size() + sharedLanes)
                .mapToObj(i ->
                        "{'name': 'L%d', 'number': %d, 'settings': {'shared': %b}}".formatted(i, i, i >= levels.size()))
                .toList();
        List<String> declared = IntStream.range(0, levels.size())
                .mapToObj(i -> "{'name': 'S%d', 'number': %d, 'lane': 'L%d', 'settings': {%s}}"
                        .formatted(i, i, i, levels.get(i)))
                .toList();
        return fabric.substring(0, fabric.length() - 1)
                + ", 'qos': {'name': 'Q', 'lanes': %s, 'levels': %s, %s}}".formatted(lanes, declared, rest);
    }

    /** From tables in OpenSM's notation, such as {@code 0:64,1:128}. */
    public static String tables(String high, String low, int limit) {
        UnaryOperator<String> table = text -> "[" + text.replaceAll("(\\d+):(\\d+)", "{'\\$pair': ['L$1', $2]}") + "]";
        return "'arbitrations': [{'settings': {'high': %s, 'low': %s, 'high_limit': %d}}]"
                .formatted(table.apply(high), table.apply(low), limit);
    }

    public static String thresholds(String... byLane) {
        return "'thresholds': "
                + IntStream.range(0, byLane.length)
                        .mapToObj(i -> "{'lane': 'L%d', 'threshold': %s}".formatted(i, Models.example(byLane[i])))
                        .toList();
    }

    public static String flow(int level, Object from, int to, String rest) {
        return "'level': 'S%d', 'from': %s, 'pattern': %s, %s".formatted(level, from, Models.call("hotspot", to), rest);
    }
}
