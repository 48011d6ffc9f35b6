package dev.heddle.dsl.diagnostic;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A text with the name by which users know it. Compared by identity, since the text may be large. */
public final class SourceText {
    private static final Pattern LINE = Pattern.compile("[^\\s\\u00A0\\uFEFF][^\\r\\n]*");

    private final String name;
    private final String text;
    private final int[] lineStarts;

    public SourceText(String name, String text) {
        this.name = name;
        this.text = text;
        lineStarts = IntStream.rangeClosed(0, text.length())
                .filter(i -> i == 0
                        || text.charAt(i - 1) == '\n'
                        || (text.charAt(i - 1) == '\r' && !text.startsWith("\n", i)))
                .toArray();
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    public SourceLocation place(int offset, int length) {
        return new SourceLocation(this, offset, length);
    }

    /** Each line that is not blank, without the white space around it. */
    public Stream<SourceLocation> lines() {
        return LINE.matcher(text)
                .results()
                .map(line -> place(line.start(), line.group().stripTrailing().length()));
    }

    /** Counted from 1. */
    int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    public int startOf(int line) {
        return line > lineStarts.length ? text.length() : lineStarts[line - 1];
    }
}
