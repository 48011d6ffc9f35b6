package dev.heddle.workload.trace;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which packets of a trace wait for which. A packet can name only earlier rows, so none waits for itself. */
final class TraceDependencies {
    private static final Pattern BETWEEN_IDS = Pattern.compile("[\\s,;|+]+");

    private final Map<String, Integer> rowOfId = new HashMap<>();
    private final List<Row> rows = new ArrayList<>();

    private record Row(int awaited, long delay, List<Integer> waiting) {}

    /** Takes the next row, or returns what is wrong with it. */
    Optional<String> add(String id, String after, long delay) {
        List<String> named = BETWEEN_IDS
                .splitAsStream(after)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        Optional<String> unknown =
                named.stream().filter(name -> !rowOfId.containsKey(name)).findFirst();
        if (!id.isEmpty() && rowOfId.putIfAbsent(id, rows.size()) != null) {
            return Optional.of("an earlier row has the id `%s` too".formatted(id));
        }
        if (unknown.isEmpty()) {
            named.forEach(name ->
                    rows.get(requireNonNull(rowOfId.get(name))).waiting().add(rows.size()));
        }
        rows.add(new Row(named.size(), delay, new ArrayList<>(0)));
        return unknown.map(name -> "no earlier row has the id `%s`".formatted(name));
    }

    int awaitedBy(int row) {
        return rows.get(row).awaited();
    }

    /** In ticks. */
    long delay(int row) {
        return rows.get(row).delay();
    }

    List<Integer> waitingFor(int row) {
        return rows.get(row).waiting();
    }
}
