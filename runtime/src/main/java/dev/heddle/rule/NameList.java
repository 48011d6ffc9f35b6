package dev.heddle.rule;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** The instances of a finding, for its message. */
public final class NameList {
    private static final int MAX_NAMED = 100;

    private NameList() {}

    /** Such as "a", "a and b" or "a, b and c". A very long list ends with the number of the others. */
    public static String of(Collection<?> items) {
        List<String> names =
                items.stream().limit(MAX_NAMED).map(String::valueOf).collect(Collectors.toCollection(ArrayList::new));
        if (items.size() > MAX_NAMED) {
            names.add((items.size() - MAX_NAMED) + " more");
        }
        int last = names.size() - 1;
        return last < 1
                ? String.join("", names)
                : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
    }

    /** Such as "line 3" or "lines 3 to 7 and 12". */
    public static String lines(Collection<Integer> numbers) {
        int[] lines =
                numbers.stream().mapToInt(Integer::intValue).sorted().distinct().toArray();
        List<String> runs = new ArrayList<>();
        for (int first = 0; first < lines.length; ) {
            int last = first;
            while (last + 1 < lines.length && lines[last + 1] == lines[last] + 1) {
                last++;
            }
            boolean isRun = last > first + 1;
            runs.add(lines[first] + (isRun ? " to " + lines[last] : ""));
            first = (isRun ? last : first) + 1;
        }
        return (lines.length == 1 ? "line " : "lines ") + of(runs);
    }
}
