package dev.heddle.interop.booksim;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads BookSim's {@code name = value;} lists. */
final class BookSimConfigParser {
    private static final Pattern COMMENT = Pattern.compile("//[^\\r\\n]*+|\\u00A0");
    private static final Pattern KEY = Pattern.compile("\\s*+([A-Za-z_]\\w*+)\\s*+(=)?+");
    private static final Pattern VALUE = Pattern.compile("\\s*+([^\\s;={]*+(?:\\{[^;=]*\\}\\)?+)?+)\\s*+(;)?+");

    private BookSimConfigParser() {}

    /** The key of each assignment has its own place. */
    record Entry(BookSimAssignment assignment, SourceLocation keyPlace) {}

    static List<Entry> parse(SourceText source, Diagnostics diagnostics) {
        String text = COMMENT.matcher(source.text())
                .replaceAll(comment -> " ".repeat(comment.group().length()))
                .stripTrailing();
        List<Entry> entries = new ArrayList<>();
        for (int at = 0; at < text.length(); ) {
            Matcher key = KEY.matcher(text).region(at, text.length());
            if (!key.lookingAt() || key.group(2) == null) {
                int start = text.length() - text.substring(at).stripLeading().length();
                throw diagnostics.reject(
                        Rule.SYNTAX,
                        source.place(start, 1),
                        "expected `name = value;` here",
                        "comments start with `//`");
            }
            Matcher value = VALUE.matcher(text).region(key.end(), text.length());
            SourceLocation keyPlace = source.place(key.start(1), key.group(1).length());
            if (!value.lookingAt() || value.group(1).isEmpty()) {
                throw diagnostics.reject(Rule.SYNTAX, keyPlace, "`" + key.group(1) + "` has no value", "");
            }
            SourceLocation place = source.place(value.start(1), value.group(1).length());
            if (value.group(2) == null) {
                throw diagnostics.reject(Rule.SYNTAX, place, "`;` is missing after this value", "");
            }
            entries.add(new Entry(
                    new BookSimAssignment(key.group(1), value.group(1).replaceAll("\\s", ""), place), keyPlace));
            at = value.end();
        }
        return entries;
    }

    /** A {@code key=value} of the command line. */
    static Entry override(String argument, Diagnostics diagnostics) {
        SourceText source = new SourceText("command line", argument);
        int equals = argument.indexOf('=');
        if (equals < 1 || equals == argument.length() - 1) {
            throw diagnostics.reject(
                    Rule.SYNTAX,
                    source.place(0, argument.length()),
                    "expected `key=value`",
                    "write it without spaces, such as `injection_rate=0.2`");
        }
        SourceLocation value = source.place(equals + 1, argument.length() - equals - 1);
        return new Entry(
                new BookSimAssignment(
                        argument.substring(0, equals).strip(), value.text().strip(), value),
                source.place(0, equals));
    }
}
