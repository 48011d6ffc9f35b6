package dev.heddle.interop.slurm;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's short form for a list of names, such as {@code n[008-016],login1}. */
final class SlurmHostList {
    private static final Pattern NUMBERED = Pattern.compile("(.*?)(\\d{1,9})");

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
        return String.format(Locale.ROOT, "%0" + digits.length() + "d", Integer.parseInt(digits) + more);
    }
}
