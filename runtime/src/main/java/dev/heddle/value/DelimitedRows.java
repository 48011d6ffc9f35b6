package dev.heddle.value;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A cursor over the rows of a CSV text (RFC 4180), or of one with another separator. It allocates nothing for a row,
 * since a trace has millions. Cells lose the blanks around them, and a row loses its empty cells at the end.
 */
public final class DelimitedRows {
    /** As a separator, this stands for any run of spaces and tabs. */
    public static final char BLANKS = ' ';

    private static final Set<String> SPREADSHEET_ERRORS =
            Set.of("#N/A", "#NUM!", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!");

    private final String text;
    private final char separator;
    private int[] bounds = new int[16];
    private int cells;
    private int at;
    private int line;
    private int nextLine = 1;
    private boolean wellQuoted;

    public DelimitedRows(String text, char separator) {
        this.text = text;
        this.separator = separator;
    }

    /** The cells of a single line. */
    public static List<String> split(String line, char separator) {
        DelimitedRows row = new DelimitedRows(line, separator);
        return row.next() ? IntStream.range(0, row.cells).mapToObj(row::cell).toList() : List.of();
    }

    /** Whether a line is the fence of a code block, or starts with a # that is no spreadsheet's error, such as #N/A. */
    public static boolean isComment(String text, int start) {
        if (!text.startsWith("#", start)) {
            return text.startsWith("```", start);
        }
        int end = start + 1;
        while (end < text.length() && "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0!?".indexOf(text.charAt(end)) >= 0) {
            end++;
        }
        return !SPREADSHEET_ERRORS.contains(text.substring(start, end));
    }

    /** Moves to the next row that is neither empty nor a comment, if there is one. */
    public boolean next() {
        cells = 0;
        while (cells == 0 && at < text.length()) {
            line = nextLine;
            wellQuoted = true;
            int first = at;
            while (first < text.length() && isBlank(text.charAt(first))) {
                first++;
            }
            if (isComment(text, first)) {
                skipLine();
            } else {
                readCells();
            }
        }
        return cells > 0;
    }

    /** Passes over lines, whatever they hold. */
    public void skipLines(int count) {
        for (int i = 0; i < count; i++) {
            skipLine();
        }
    }

    private void skipLine() {
        while (!atEndOfLine()) {
            at++;
        }
        at += text.startsWith("\r\n", at) ? 2 : 1;
        nextLine++;
    }

    private void readCells() {
        for (int index = 0; !atEndOfLine(); index++) {
            if (2 * index == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * bounds.length);
            }
            readCell(index);
            if (bounds[2 * index] < bounds[2 * index + 1]) {
                cells = index + 1;
            }
            at += atEndOfLine() ? 0 : 1;
        }
        skipLine();
    }

    private void readCell(int index) {
        while (at < text.length()
                && isBlank(text.charAt(at))
                && (separator == BLANKS || text.charAt(at) != separator)) {
            at++;
        }
        boolean quoted = at < text.length() && text.charAt(at) == '"';
        int start = quoted ? at + 1 : at;
        int end = quoted ? passQuotes() : start;
        while (!atEndOfLine() && !isSeparator(text.charAt(at))) {
            wellQuoted &= !quoted || isBlank(text.charAt(at));
            at++;
        }
        keep(index, start, quoted ? end : at);
    }

    private void keep(int index, int from, int to) {
        int start = from;
        int end = to;
        while (start < end && isBlank(text.charAt(start))) {
            start++;
        }
        while (start < end && isBlank(text.charAt(end - 1))) {
            end--;
        }
        bounds[2 * index] = start;
        bounds[2 * index + 1] = end;
    }

    /** Returns the place of the closing quote. */
    private int passQuotes() {
        for (at++; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '"' && !text.startsWith("\"", ++at)) {
                return at - 1;
            }
            nextLine += c == '\n' || (c == '\r' && !text.startsWith("\r\n", at)) ? 1 : 0;
        }
        wellQuoted = false;
        return at;
    }

    private boolean atEndOfLine() {
        return at >= text.length() || text.charAt(at) == '\n' || text.charAt(at) == '\r';
    }

    private boolean isSeparator(char c) {
        return c == separator || (separator == BLANKS && isBlank(c));
    }

    private static boolean isBlank(char c) {
        return c <= ' ' ? c != '\n' && c != '\r' : c > '~' && (Character.isSpaceChar(c) || c == '\uFEFF');
    }

    /** On which the row begins, from 1. */
    public int line() {
        return line;
    }

    public int cells() {
        return cells;
    }

    /** Whether each quote that opens a cell of the row also closes it. */
    public boolean isWellQuoted() {
        return wellQuoted;
    }

    public String cell(int index) {
        return text.substring(bounds[2 * index], bounds[2 * index + 1]);
    }

    /** As {@link WholeNumbers} reads the cell. */
    public long wholeNumber(int index) {
        return WholeNumbers.parse(text, bounds[2 * index], bounds[2 * index + 1]);
    }
}
