package dev.heddle.value;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What stands above the first row of numbers in a text table, and how that row is separated.
 *
 * @param lines how many lines stand above the row
 * @param header the line that names the columns, or that seems meant to
 * @param titles the numbers of the other lines, but for comments and empty ones
 */
public record TableHeading(int lines, char separator, Optional<Header> header, List<Integer> titles) {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|', DelimitedRows.BLANKS);
    private static final Pattern NUMBER = Pattern.compile("[-+.]?\\d[-+\\d.,eE]*");
    private static final Pattern STARTS_WITH_NUMBER = Pattern.compile("\"?[-+.]?\\d|#");

    /** Excel's {@code sep=;}, or a row of empty cells. */
    private static final Pattern NO_CONTENT = Pattern.compile("(?i)sep=.?|[,;|\" ]*");

    private static final Pattern COMMENT_MARK = Pattern.compile("^[#\\s\\u00A0]*+(?:\\w+:)?");
    private static final int MAX_TITLES = 100;

    /** A header after {@code #}, as numpy writes it, counts as a comment. */
    public record Header(int line, List<String> names, boolean isComment) {}

    /**
     * Finds the heading of a table that has at least so many columns, two of them numbers.
     *
     * @param isColumn whether a cell is the name of a known column
     */
    public static TableHeading of(String text, int columns, Predicate<String> isColumn) {
        return new Search(columns, isColumn).in(text);
    }

    private static final class Search {
        private final int columns;
        private final Predicate<String> isColumn;
        private final NavigableMap<Integer, String> comments = new TreeMap<>();
        private final NavigableMap<Integer, String> others = new TreeMap<>();

        Search(int columns, Predicate<String> isColumn) {
            this.columns = columns;
            this.isColumn = isColumn;
        }

        TableHeading in(String text) {
            Iterator<String> lines = text.lines().iterator();
            int number = 0;
            while (lines.hasNext() && others.size() < MAX_TITLES) {
                String line = lines.next();
                String words = TextFiles.words(line);
                number++;
                if (DelimitedRows.isComment(words, 0)) {
                    comments.put(number, COMMENT_MARK.matcher(line).replaceFirst(""));
                    if (comments.size() > MAX_TITLES) {
                        comments.pollFirstEntry();
                    }
                } else if (!NO_CONTENT.matcher(words).matches()) {
                    others.put(number, line);
                    if (isRow(line)) {
                        break;
                    }
                }
            }
            Optional<Header> named = best(others, false).filter(header -> known(header.names()) >= 2);
            // A damaged first row must not pass for a title.
            int first = named.map(header -> Optional.ofNullable(others.higherKey(header.line())))
                    .orElseGet(() -> others.keySet().stream()
                            .filter(line ->
                                    line.equals(others.lastKey()) || looksLikeRow(others.getOrDefault(line, "")))
                            .findFirst())
                    .orElse(number + 1);
            return above(first, named);
        }

        private TableHeading above(int first, Optional<Header> named) {
            String row = others.getOrDefault(first, "");
            char separator =
                    separator(row, named.map(header -> header.names().size()).orElse(columns));
            int width = DelimitedRows.split(row, separator).size();
            SortedMap<Integer, String> titles = others.headMap(first);
            Optional<Header> header = named.or(() -> asWide(titles, separator, width, false))
                    .or(() -> best(comments.headMap(first), true)
                            .filter(found -> found.names().size() == width && known(found.names()) > 0))
                    .or(() -> asWide(comments.headMap(first), separator, width, true));
            return new TableHeading(
                    first - 1,
                    separator,
                    header,
                    titles.keySet().stream()
                            .filter(line ->
                                    header.filter(found -> found.line() == line).isEmpty())
                            .toList());
        }

        private boolean isRow(String line) {
            char separator = separator(line, columns);
            List<String> cells = DelimitedRows.split(line, separator);
            // Words and numbers between blanks may well be a title with a date.
            return cells.size() >= columns
                    && numbers(cells) >= 2
                    && (separator != DelimitedRows.BLANKS || looksLikeRow(line));
        }

        private static boolean looksLikeRow(String line) {
            return STARTS_WITH_NUMBER.matcher(TextFiles.words(line)).lookingAt();
        }

        /** The one that gives the most numbers and, among those, the expected width. */
        private static char separator(String row, int width) {
            return SEPARATORS.stream()
                    .max(Comparator.comparingLong(separator -> {
                        List<String> cells = DelimitedRows.split(row, separator);
                        return 2 * numbers(cells) + (cells.size() == width ? 1 : 0);
                    }))
                    .orElseThrow();
        }

        /** The last of the lines that name the most columns. Names may be separated otherwise than the rows. */
        private Optional<Header> best(SortedMap<Integer, String> lines, boolean isComment) {
            return lines.entrySet().stream()
                    .flatMap(line -> SEPARATORS.stream()
                            .map(separator -> new Header(
                                    line.getKey(), DelimitedRows.split(line.getValue(), separator), isComment)))
                    .filter(header -> isComment || numbers(header.names()) < 2)
                    .max(Comparator.comparingLong((Header header) -> known(header.names()))
                            .thenComparingInt(Header::line));
        }

        /** The last of the lines, if it has a word for each cell of a row. */
        private static Optional<Header> asWide(
                SortedMap<Integer, String> lines, char separator, int width, boolean isComment) {
            return lines.isEmpty()
                    ? Optional.empty()
                    : Optional.of(lines.lastKey())
                            .map(last -> new Header(
                                    last, DelimitedRows.split(lines.getOrDefault(last, ""), separator), isComment))
                            .filter(header -> header.names().size() == width && numbers(header.names()) == 0);
        }

        private long known(List<String> cells) {
            return cells.stream().filter(isColumn).count();
        }

        private static long numbers(List<String> cells) {
            return cells.stream().filter(NUMBER.asMatchPredicate()).count();
        }
    }
}
