package dev.heddle.interop.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Slurm's short form for a list of names, such as {@code n[008-016],login1}. */
final class SlurmHostList {
    static final int MAX_NAMES = 2_000_000;

    private static final Pattern NUMBERED = Pattern.compile("(.*?)(\\d{1,9})");

    private static final Pattern PART = Pattern.compile("\\[([^\\[\\]]*+)]|([^\\[\\], ]++)|([, ])");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private SlurmHostList() {}

    /** Runs of consecutive numbers become ranges, as in {@code n[008-016]}. */
    static String compress(List<String> names) {
        List<String> distinct = names.stream().distinct().toList();
        StringJoiner list = new StringJoiner(",");
        for (int first = 0; first < distinct.size(); ) {
            Matcher start = NUMBERED.matcher(distinct.get(first));
            int count = 1;
            while (start.matches()
                    && first + count < distinct.size()
                    && distinct.get(first + count).equals(start.group(1) + plus(start.group(2), count))) {
                count++;
            }
            list.add(
                    count == 1
                            ? distinct.get(first)
                            : start.group(1) + "[" + start.group(2) + "-" + plus(start.group(2), count - 1) + "]");
            first += count;
        }
        return list.toString();
    }

    /** With as many digits, or more. */
    private static String plus(String digits, int more) {
        String number = Integer.toString(Integer.parseInt(digits) + more);
        return "0".repeat(Math.max(0, digits.length() - number.length())) + number;
    }

    /**
     * The names in a list, of which there may be at most so many. Numbers keep the width of the range's first.
     *
     * @throws IllegalArgumentException with what is wrong with the list
     */
    static List<String> expand(String list, int most) {
        List<String> all = new ArrayList<>();
        List<String> names = List.of("");
        Matcher part = PART.matcher(list + ",");
        for (int at = 0; at <= list.length(); at = part.end()) {
            if (!part.region(at, list.length() + 1).lookingAt()) {
                throw new IllegalArgumentException("its brackets do not match");
            }
            if (part.group(3) != null) {
                names.stream().filter(name -> !name.isEmpty()).forEach(all::add);
                names = List.of("");
            } else {
                int room = (most - all.size()) / names.size();
                List<String> ends = part.group(1) == null ? List.of(part.group(2)) : numbers(part.group(1), room);
                names = names.stream()
                        .flatMap(name -> ends.stream().map(name::concat))
                        .toList();
            }
        }
        return all;
    }

    private static List<String> numbers(String ranges, int most) {
        List<String> numbers = new ArrayList<>();
        for (String text : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(text);
            int count = range.matches()
                    ? Integer.parseInt(Objects.toString(range.group(2), range.group(1)))
                            - Integer.parseInt(range.group(1))
                            + 1
                    : 0;
            if (count < 1) {
                throw new IllegalArgumentException("`" + text + "` is neither a number nor a rising range");
            }
            if (count > most - numbers.size()) {
                throw new IllegalArgumentException(
                        String.format(Locale.ROOT, "Heddle reads at most %,d names in a file", MAX_NAMES));
            }
            IntStream.range(0, count).forEach(i -> numbers.add(plus(range.group(1), i)));
        }
        return numbers;
    }
}
