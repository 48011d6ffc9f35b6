package dev.heddle.interop.booksim;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.interop.common.LineErrors;
import dev.heddle.rule.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads BookSim's {@code name = value;} lists. */
final class BookSimConfigParser {
    private static final Pattern COMMENT = Pattern.compile("(?://|#)[^\\r\\n]*+|\\u00A0");
    private static final Pattern KEY = Pattern.compile("([A-Za-z_]\\w*+)\\s*+(=)?+");
    private static final Pattern VALUE = Pattern.compile("\\s*+([^\\s;={]*+(?:\\{[^;=]*\\}\\)?+)?+)\\s*+(;)?+");

    private BookSimConfigParser() {}

    /** The key of each assignment has its own place. */
    record Entry(BookSimAssignment assignment, SourceLocation keyPlace) {}

    /** After a mistake it goes on at the next line, so that all are named. */
    static List<Entry> parse(SourceText source, Diagnostics diagnostics) {
        String text = COMMENT.matcher(source.text())
                .replaceAll(comment -> " ".repeat(comment.group().length()))
                .stripTrailing();
        LineErrors errors = new LineErrors(diagnostics);
        List<Entry> entries = new ArrayList<>();
        for (int at = 0; at < text.length(); ) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else {
                SourceLocation start = source.place(at, 1);
                at = assignment(text, start, entries, errors).orElseGet(() -> source.startOf(start.line() + 1));
            }
        }
        errors.rejectIfAny();
        return entries;
    }

    /** Adds the entry that begins at a place, and returns where it ends. */
    private static OptionalInt assignment(String text, SourceLocation start, List<Entry> entries, LineErrors errors) {
        Matcher key = KEY.matcher(text).region(start.offset(), text.length());
        if (!key.lookingAt() || key.group(2) == null) {
            errors.add(Rule.SYNTAX, start, "expected `name = value;` here", "comments start with `//`");
            return OptionalInt.empty();
        }
        Matcher value = VALUE.matcher(text).region(key.end(), text.length());
        SourceLocation keyPlace = start.part(0, key.group(1).length());
        if (!value.lookingAt() || value.group(1).isEmpty()) {
            errors.add(Rule.SYNTAX, keyPlace, "`" + key.group(1) + "` has no value", "");
            return OptionalInt.empty();
        }
        SourceLocation place =
                start.source().place(value.start(1), value.group(1).length());
        if (value.group(1).startsWith("\"") || value.group(2) == null) {
            errors.add(
                    Rule.SYNTAX,
                    place,
                    value.group(1).startsWith("\"")
                            ? "BookSim's values have no quotes"
                            : "`;` is missing after this value",
                    "");
            return OptionalInt.empty();
        }
        entries.add(new Entry(
                new BookSimAssignment(
                        key.group(1).toLowerCase(Locale.ROOT), value.group(1).replaceAll("\\s", ""), place),
                keyPlace));
        return OptionalInt.of(value.end());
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
                        argument.substring(0, equals).strip().toLowerCase(Locale.ROOT),
                        value.text().strip(),
                        value),
                source.place(0, equals));
    }
}
