package dev.heddle.interop.measurement;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.interop.common.LineErrors;
import dev.heddle.rule.NameList;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.rule.Spelling;
import dev.heddle.value.TextFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A table in a text that people have pasted together, with the lines above it. It reports what is wrong with it. */
final class PastedTable {
    private static final int MOST_ROWS = 1000;
    private static final int LONGEST_LINE = 2000;
    private static final double LARGEST_SIZE = 0x1p40;
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");

    /** What mpirun, srun, pdsh, a log with times and a quoting mail put before each line. */
    private static final Pattern LABEL =
            Pattern.compile("^(\\[[^\\]]*\\](<std\\w+>)?:? ?|\\d{4}-\\d\\d-\\d\\d[t ][\\d:.,]+z? |[\\w.-]+: |> ){0,3}");

    private static final Pattern ROW = Pattern.compile("\\d[\\d,.']*[ ,;]+([-+.]?\\d|-?nan|inf).*");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,15}(\\.\\d{1,20})?(e[-+]?\\d\\d?)?");

    private final List<Line> above;
    private final Line heading;
    private final List<Line> below;
    private final Diagnostics diagnostics;
    private final LineErrors errors;
    private final SortedMap<Long, Measurement.Sample> samples = new TreeMap<>();
    private final Map<Long, SourceLocation> places = new HashMap<>();
    private final List<SourceLocation> repeats = new ArrayList<>();

    /** The text is in lower case, with single spaces and without labels. */
    record Line(String text, SourceLocation place) {
        private static Line of(SourceLocation place) {
            String plain = COLOUR.matcher(place.part(0, Math.min(place.length(), LONGEST_LINE))
                            .text())
                    .replaceAll("");
            return new Line(
                    LABEL.matcher(TextFiles.words(plain).toLowerCase(Locale.ROOT))
                            .replaceFirst(""),
                    place);
        }

        /** Whether it begins with two numbers, as no log line does. */
        boolean isRow() {
            return ROW.matcher(text).matches();
        }

        List<String> words() {
            return List.of(text.split(" ", -1));
        }
    }

    private PastedTable(List<Line> above, Line heading, List<Line> below, Diagnostics diagnostics) {
        this.above = above;
        this.heading = heading;
        this.below = below;
        this.diagnostics = diagnostics;
        errors = new LineErrors(diagnostics);
    }

    /** Those that have a row. Each reaches from its heading to the next. */
    static List<PastedTable> all(SourceText source, Pattern heading, Diagnostics diagnostics) {
        List<Line> lines = source.lines().map(Line::of).toList();
        int[] starts = IntStream.range(0, lines.size())
                .filter(i -> heading.matcher(lines.get(i).text()).lookingAt())
                .toArray();
        return IntStream.range(0, starts.length)
                .mapToObj(i -> new PastedTable(
                        lines.subList(i == 0 ? 0 : starts[i - 1] + 1, starts[i]),
                        lines.get(starts[i]),
                        lines.subList(starts[i] + 1, i + 1 < starts.length ? starts[i + 1] : lines.size()),
                        diagnostics))
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    Line heading() {
        return heading;
    }

    /** Rows and log lines. */
    List<Line> below() {
        return below;
    }

    List<Line> rows() {
        return below.stream().filter(Line::isRow).toList();
    }

    /** The first match in each line between the previous table's heading and this one's. */
    List<MatchResult> above(String pattern) {
        Pattern compiled = Pattern.compile(pattern);
        return above.stream()
                .flatMap(line -> compiled.matcher(line.text()).results().limit(1))
                .toList();
    }

    /** Of the match that is nearest to the table, the first group. */
    Optional<String> lastAbove(String pattern) {
        return above(pattern).stream().reduce((earlier, later) -> later).map(match -> match.group(1));
    }

    /** Adds a sample for each row, all of which begin with the size and have at least so many numbers. */
    void addRows(int columns, int figureColumn, long sizeFactor, double figureFactor) {
        for (Line row : rows()) {
            List<String> words = row.words();
            if (words.size() >= columns && words.stream().limit(columns).allMatch(NUMBER.asMatchPredicate())) {
                add(
                        row,
                        Double.parseDouble(words.get(0)) * (double) sizeFactor,
                        Double.parseDouble(words.get(figureColumn)) * figureFactor);
            } else {
                damaged(row, "this row does not begin with " + columns + " numbers");
            }
        }
    }

    void add(Line row, double size, double figure) {
        if (size != Math.rint(size) || size > LARGEST_SIZE) {
            damaged(row, "a size is a whole number of bytes, and at most 1 TiB in all");
        } else if (figure < 1e-9 || figure > 1e15) {
            damaged(row, "this row's figure is 0, or far beyond any hardware");
        } else if (places.putIfAbsent((long) size, row.place()) == null) {
            samples.put((long) size, new Measurement.Sample((long) size, figure));
        } else {
            repeats.add(row.place());
        }
    }

    void damaged(Line row, String message) {
        errors.add(
                Rule.BAD_MEASUREMENT,
                row.place(),
                message,
                "write it as the tool does, with spaces between the columns and a decimal point, or delete it");
    }

    /** Those that were added. Only a round trip takes time without any data. */
    List<Measurement.Sample> samples(Operation operation) {
        below.stream()
                .filter(line -> line.text().matches("\\d+"))
                .findFirst()
                .ifPresent(line -> diagnostics.report(
                        Rule.IMPORT_CAVEAT, line.place(), "this may be a row that was cut short", "it is left out"));
        errors.rejectIfAny();
        if (!repeats.isEmpty()) {
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    repeats.get(0),
                    "a size comes again, on "
                            + NameList.lines(
                                    repeats.stream().map(SourceLocation::line).toList()),
                    "only its first row is used");
        }
        if (samples.size() > MOST_ROWS) {
            throw diagnostics.reject(
                    Rule.LIMIT_EXCEEDED,
                    heading.place(),
                    String.format(Locale.ROOT, "a table may have %,d sizes", MOST_ROWS),
                    "");
        }
        List<Measurement.Sample> kept = List.copyOf(
                samples.tailMap(operation == Operation.PING_PONG ? 0L : 1L).values());
        if (kept.isEmpty()) {
            throw reject("this table has no size above 0", "");
        }
        return kept;
    }

    void warn(String message, String hint) {
        diagnostics.report(Rule.IMPORT_CAVEAT, heading.place(), message, hint);
    }

    void warnOf(Measurement.Sample sample, String message, String hint) {
        diagnostics.report(Rule.IMPORT_CAVEAT, places.getOrDefault(sample.size(), heading.place()), message, hint);
    }

    RejectedException reject(String message, String hint) {
        return diagnostics.reject(Rule.BAD_MEASUREMENT, heading.place(), message, hint);
    }

    /** The operation of a program that the user or the text has named. */
    Operation operation(Optional<String> program, Map<String, Operation> known) {
        String choices = Spelling.choices(new TreeSet<>(known.keySet()));
        String name = program.orElseThrow(
                () -> reject("nothing above this table says which program printed it", "add program=NAME; " + choices));
        return Optional.ofNullable(known.get(name))
                .orElseThrow(() -> reject("Heddle has no model of `" + name + "`", choices));
    }
}
