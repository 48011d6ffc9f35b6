package dev.heddle.value;

import java.util.regex.Pattern;

/** A program's output as people paste it from a terminal or a mail. */
public final class TerminalText {
    /** Colours, a pager's prompt, and the marks of a quotation. */
    private static final Pattern MARKS = Pattern.compile("\\e\\[[\\d;?]*+[A-Za-z]|--More--(\\(\\d+%\\))?|^[> ]++");

    private TerminalText() {}

    /** As {@link TextFiles#words} gives them, and without what the program did not print. */
    public static String words(String line) {
        return TextFiles.words(MARKS.matcher(line).replaceAll(""));
    }
}
