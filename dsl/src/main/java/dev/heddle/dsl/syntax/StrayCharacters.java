package dev.heddle.dsl.syntax;

import java.util.Locale;
import java.util.Optional;

/** Explains text that is no token of the language. */
final class StrayCharacters {
    /** A message and its hint. */
    record Explanation(String message, String hint) {}

    private StrayCharacters() {}

    static Optional<Explanation> explain(String token) {
        if (token.startsWith("\"")) {
            boolean closed = token.length() > 1
                    && token.endsWith("\"")
                    && !token.replace("\\\\", "").endsWith("\\\"");
            return closed
                    ? Optional.empty()
                    : because("this string is not closed", "end it with `\"` on the same line");
        }
        if (token.startsWith("/*")) {
            return because("this comment is not closed", "end it with `*/`");
        }
        if (token.matches("\\d+[eE][-+]?([^\\d]|$)(?s:.*)")) {
            return because("this number's exponent has no digits", "");
        }
        if (token.isEmpty() || token.matches("[-\\w(){}\\[\\]=+*/.:,<>%$]+|!=")) {
            return Optional.empty();
        }
        return switch (token.charAt(0)) {
            case ';' -> because("a setting needs no semicolon", "remove it");
            case '#' -> because("`#` does not start a comment", "write `//`");
            case '\'', '“', '”', '‘', '’' ->
                because("this is not the quotation mark of a string", "write a plain `\"`");
            case 'µ', 'μ' -> because("units are written in ASCII", "write `us` for microseconds");
            case '–', '—', '−' -> because("this dash is not a hyphen", "write `-`, or `--` in a link");
            default ->
                because(
                        String.format(Locale.ROOT, "the character %s is not part of the language", name(token)),
                        "names hold ASCII letters, digits and `_`; comments and strings may hold anything");
        };
    }

    private static String name(String token) {
        char first = token.charAt(0);
        String code = String.format(Locale.ROOT, "U+%04X", (int) first);
        return first > ' ' && first < 127
                ? "`" + first + "`"
                : Character.isLetter(first) ? "`" + first + "` (" + code + ")" : code;
    }

    private static Optional<Explanation> because(String message, String hint) {
        return Optional.of(new Explanation(message, hint));
    }
}
