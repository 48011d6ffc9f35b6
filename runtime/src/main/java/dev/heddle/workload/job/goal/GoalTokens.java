package dev.heddle.workload.job.goal;

import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.value.Value;
import java.util.function.IntPredicate;

/** The words of a GOAL file, each with its line. Spaces and comments may stand between any two. */
final class GoalTokens {
    private static final int MOST_QUOTED = 40;

    private final Value.Attachment file;
    private final String text;
    private final ProblemSite site;
    private int at;
    private int line = 1;
    private String token = "";
    private int tokenLine = 1;
    private int previousLine = 1;

    GoalTokens(Value.Attachment file, ProblemSite site) {
        this.file = file;
        this.text = file.contents();
        this.site = site;
        take();
    }

    /** The next word; empty at the end of the file. */
    String peek() {
        return token;
    }

    /** Of the next word. */
    int line() {
        return tokenLine;
    }

    /** Whether the next word stands on the line of the one before. */
    boolean continuesLine() {
        return tokenLine == previousLine && !token.isEmpty();
    }

    /** A word is a run of digits, with or without a minus, a run of letters, digits and underscores, or any one character. */
    String take() {
        String taken = token;
        previousLine = tokenLine;
        skipGaps();
        int start = at;
        if (at < text.length()) {
            char first = text.charAt(at++);
            IntPredicate continues =
                    first == '-' || isDigit(first) ? GoalTokens::isDigit : c -> isInName(first) && isInName(c);
            while (at < text.length() && continues.test(text.charAt(at))) {
                at++;
            }
            tokenLine = line;
        }
        token = text.substring(start, at);
        return taken;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    static boolean isInName(int c) {
        return isDigit(c) || c == '_' || (c < 128 && Character.isLetter(c));
    }

    private void skipGaps() {
        while (at < text.length()) {
            char c = text.charAt(at);
            if (text.startsWith("//", at)) {
                while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                    at++;
                }
            } else if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                if (end < 0) {
                    throw reject(line, "this comment never ends", "close it with `*/`");
                }
                skipTo(end + 2);
            } else if (Character.isWhitespace(c) || c == '\u00A0' || c == '\uFEFF') {
                skipTo(at + 1);
            } else {
                return;
            }
        }
    }

    private void skipTo(int end) {
        for (; at < end; at++) {
            line += text.charAt(at) == '\n' || (text.charAt(at) == '\r' && !text.startsWith("\n", at + 1)) ? 1 : 0;
        }
    }

    /** Takes the next word if it is this one, in any letter case. */
    boolean accept(String word) {
        boolean found = token.equalsIgnoreCase(word);
        if (found) {
            take();
        }
        return found;
    }

    void expect(String word, String hint) {
        if (!accept(word)) {
            throw unexpected("`" + word + "`", hint);
        }
    }

    long number(String what, long least, long most) {
        long number;
        try {
            number = Long.parseLong(token);
        } catch (NumberFormatException e) {
            if (!token.matches("-?\\d+")) {
                throw unexpected(what, "");
            }
            number = Long.MAX_VALUE;
        }
        if (number < least || number > most) {
            throw reject(tokenLine, "%s must be from %d to %d, but is %s".formatted(what, least, most, quoted()), "");
        }
        take();
        return number;
    }

    RejectedException unexpected(String wanted, String hint) {
        return reject(
                tokenLine,
                token.isEmpty()
                        ? "the file ends where " + wanted + " should follow"
                        : "expected %s, but found `%s`".formatted(wanted, quoted()),
                hint);
    }

    private String quoted() {
        return shortened(token);
    }

    static String shortened(String word) {
        return word.length() > MOST_QUOTED ? word.substring(0, MOST_QUOTED) + "..." : word;
    }

    RejectedException reject(int where, String message, String hint) {
        return site.reject(Rule.BAD_GOAL, "%s, line %d: %s".formatted(file.name(), where, message), hint);
    }
}
