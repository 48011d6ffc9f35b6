package dev.heddle.fault;

import java.util.List;

/** Fault schedules for the tests, in the JSON of {@link Models}. */
public final class RandomSchedules {
    private RandomSchedules() {}

    public static String link(String time, String action, Object left, Object right) {
        return "{'at': '%s', 'action': '%s', 'kind': 'link', 'left': %s, 'right': %s}"
                .formatted(time, action, left, right);
    }

    public static String degrade(String time, Object left, Object right, String rate) {
        return link(time, "degrade", left, right).replaceFirst("}$", ", 'to': '" + rate + "'}");
    }

    public static String node(String time, String action, String kind, int number) {
        return "{'at': '%s', 'action': '%s', 'kind': '%s', 'nodes': %d}".formatted(time, action, kind, number);
    }

    public static String random(String kind, String properties) {
        return "{'kind': '%s', 'settings': {%s}}".formatted(kind, properties);
    }

    /** Stands for the fabric in {@link Models#json}. The experiment must say {@code 'faults': 'X'}. */
    public static String on(String fabric, String properties, List<String> events, List<String> random) {
        return "%s, 'faults': {'name': 'X', 'settings': {%s}, 'events': %s, 'random': %s}"
                .formatted(fabric, properties, events, random);
    }

    public static String on(String fabric, String... events) {
        return on(fabric, "", List.of(events), List.of());
    }
}
