package dev.heddle.cli.terminal;

import dev.heddle.dsl.diagnostic.Diagnostic;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.study.text.TextStyle;
import java.util.function.UnaryOperator;

/** A diagnostic for a person: the rule, the place, the line with the range underlined, and the hint. */
final class DiagnosticExcerpt {
    private static final int MAX_BEFORE = 80;
    private static final int MAX_WIDTH = 160;
    private static final int MOST_OTHERS = 3;

    private DiagnosticExcerpt() {}

    static String of(Diagnostic diagnostic, TextStyle style) {
        SourceLocation place = diagnostic.place();
        UnaryOperator<String> alarm = diagnostic.isError() ? style::bad : style::doubtful;
        String number = Integer.toString(place.line());
        String margin = " ".repeat(number.length());
        StringBuilder text = new StringBuilder(alarm.apply(diagnostic.severity() + "[" + diagnostic.rule() + "]") + ": "
                + style.strong(printable(diagnostic.message())) + "\n");
        text.append(margin).append("--> ").append(place).append('\n');
        if (place.offset() + place.length() > 0) {
            int skipped = Math.min(place.lineText().length(), Math.max(0, place.column() - 1 - MAX_BEFORE));
            String line = place.lineText()
                    .substring(skipped, Math.min(place.lineText().length(), skipped + MAX_WIDTH));
            int before = Math.min(line.length(), place.column() - 1 - skipped);
            int width = Math.max(1, Math.min(place.length(), line.length() - before));
            text.append(number).append(" | ").append(printable(line)).append('\n');
            text.append(margin)
                    .append(" | ")
                    .append(line.substring(0, before).replaceAll("[^\t]", " "))
                    .append(alarm.apply("^".repeat(width)))
                    .append('\n');
        }
        diagnostic.others().stream()
                .limit(MOST_OTHERS)
                .forEach(other -> text.append(margin)
                        .append(" = also: ")
                        .append(printable(other))
                        .append('\n'));
        if (diagnostic.others().size() > MOST_OTHERS) {
            text.append(margin)
                    .append(" = and ")
                    .append(diagnostic.others().size() - MOST_OTHERS)
                    .append(" more, which `heddle check --format json` lists\n");
        }
        if (!diagnostic.hint().isEmpty()) {
            text.append(margin)
                    .append(" = ")
                    .append(printable(diagnostic.hint()))
                    .append('\n');
        }
        return text.toString();
    }

    /** A file's control characters must not reach the terminal. */
    private static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\t]]", "?");
    }
}
