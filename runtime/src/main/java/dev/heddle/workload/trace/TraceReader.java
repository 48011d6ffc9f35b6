package dev.heddle.workload.trace;

import static java.util.Objects.requireNonNull;

import dev.heddle.rule.NameList;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Endpoints;
import dev.heddle.topology.Network;
import dev.heddle.value.Clock;
import dev.heddle.value.DelimitedRows;
import dev.heddle.value.TableHeading;
import dev.heddle.value.Value;
import dev.heddle.value.WholeNumbers;
import dev.heddle.workload.traffic.SourceContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a trace into arrays, in O(length). A header is optional, and may put the columns in any order. */
final class TraceReader {
    private static final List<String> COLUMNS = List.of("time", "source", "destination", "size");
    private static final int TIME = 0;
    private static final int SOURCE = 1;
    private static final int DESTINATION = 2;
    private static final int SIZE = 3;
    // The columns of a trace whose packets wait for others. They count only in a header that has `after`.
    private static final String ID = "id";
    private static final String AFTER = "after";
    private static final String DELAY = "delay";

    private static final Map<String, String> SHORT_NAMES =
            Map.of("src", "source", "dst", "destination", "dest", "destination");

    /** A name, and perhaps a unit, as in {@code time (ns)} or {@code size_bytes}. */
    private static final Pattern TITLE = Pattern.compile("([a-z]+)(?:[ _(\\[]+(\\p{L}+)[)\\]]?)?");

    private static final long MAX_CYCLES = 1_000_000_000;
    private static final long MAX_NANOSECONDS = 1_000_000_000_000L;
    private static final int SHORTEST_ROW = "0,0,0,1\n".length();
    private static final int MAX_BAD_ROWS = 1000;

    private final Value.Attachment file;
    private final Endpoints endpoints;
    private final SourceContext sourceContext;
    private final boolean inCycles;
    private final ProblemSite site;
    private final TableHeading heading;
    private final DelimitedRows rows;
    private final Map<String, Integer> endpointOfName = new HashMap<>();
    private final int[] cellOfColumn = {TIME, SOURCE, DESTINATION, SIZE};
    private final Map<String, Integer> cellOfOptional = new HashMap<>();
    private final List<Integer> badLines = new ArrayList<>();
    private final List<String> caveats = new ArrayList<>();
    private int width = COLUMNS.size();
    private String firstFault = "";
    private String firstHint = "";

    /** The first {@code count} entries of each array, in the order of the file. Times are ticks, and sizes on the wire. */
    static final class Packets {
        final long[] times;
        final int[] sources;
        final int[] destinations;
        final int[] sizes;
        int count;

        @Nullable
        TraceDependencies dependencies;

        Packets(int capacity) {
            times = new long[capacity];
            sources = new int[capacity];
            destinations = new int[capacity];
            sizes = new int[capacity];
        }
    }

    TraceReader(Value.Attachment file, Endpoints endpoints, SourceContext sourceContext, ProblemSite site) {
        this.sourceContext = sourceContext;
        this.file = file;
        this.endpoints = endpoints;
        this.site = site;
        inCycles = sourceContext.clock() == Clock.CYCLES;
        heading = TableHeading.of(file.contents(), COLUMNS.size(), name -> column(name) >= 0);
        rows = new DelimitedRows(file.contents(), heading.separator());
    }

    /** At least one packet. */
    Packets read() {
        if (!heading.titles().isEmpty()) {
            caveats.add("the title on " + NameList.lines(heading.titles()) + " is left out");
        }
        heading.header().ifPresent(this::readHeader);
        rows.skipLines(heading.lines());
        Packets packets = new Packets(file.contents().length() / SHORTEST_ROW + 1);
        packets.dependencies = cellOfOptional.isEmpty() ? null : new TraceDependencies();
        int leastWidth = IntStream.of(cellOfColumn).max().orElseThrow() + 1;
        while (badLines.size() < MAX_BAD_ROWS && rows.next()) {
            if (!hasShape(leastWidth) || !take(packets)) {
                badLines.add(rows.line());
            }
        }
        if (!badLines.isEmpty()) {
            throw bad(badLines.get(0), firstFault, firstHint + otherBadRows());
        }
        if (packets.count == 0) {
            throw site.reject(Rule.BAD_TRACE, file.name() + " holds no packets", "");
        }
        if (!caveats.isEmpty()) {
            site.report(
                    Rule.IMPORT_CAVEAT,
                    file.name() + ": " + String.join("; ", caveats),
                    "Heddle reads the columns " + NameList.of(COLUMNS)
                            + "; beside a column `after`, it reads `id` and `delay` too");
        }
        return packets;
    }

    private String otherBadRows() {
        return badLines.size() == 1
                ? ""
                : "; %s%d rows cannot be read, on %s"
                        .formatted(
                                badLines.size() == MAX_BAD_ROWS ? "at least " : "",
                                badLines.size(),
                                NameList.lines(badLines));
    }

    private static Matcher title(String name) {
        return TITLE.matcher(name.toLowerCase(Locale.ROOT));
    }

    /** -1 for a name that is no column's. */
    private static int column(String name) {
        Matcher title = title(name);
        return title.matches() ? COLUMNS.indexOf(SHORT_NAMES.getOrDefault(title.group(1), title.group(1))) : -1;
    }

    /** Whether a name says no more than its column, or adds the unit in which Heddle counts that. */
    private boolean names(String name, int column) {
        return column(name) == column && hasUnitOf(column, name);
    }

    private boolean hasUnitOf(int column, String name) {
        Matcher title = title(name);
        String units = switch (column) {
            case TIME -> inCycles ? "cycles?" : "ns|nanoseconds?";
            case SIZE -> inCycles ? "flits?" : "b|bytes?";
            default -> "host|node|endpoint|id";
        };
        return title.matches() && (title.group(2) == null || title.group(2).matches(units));
    }

    private void findDependencyColumns(TableHeading.Header header) {
        List<String> names = header.names();
        if (names.stream().noneMatch(AFTER::equalsIgnoreCase)) {
            return;
        }
        for (int cell = 0; cell < names.size(); cell++) {
            Matcher title = title(names.get(cell));
            if (title.matches()
                    && List.of(ID, AFTER, DELAY).contains(title.group(1))
                    && (!hasUnitOf(TIME, names.get(cell)) || cellOfOptional.put(title.group(1), cell) != null)) {
                throw bad(
                        header.line(),
                        "the column `%s` is repeated, or has another unit".formatted(names.get(cell)),
                        units());
            }
        }
        if (!cellOfOptional.containsKey(ID)) {
            throw bad(
                    header.line(),
                    "the header has a column `after`, but no column `id`",
                    "`after` lists the ids of earlier rows");
        }
    }

    private String optional(String column) {
        int cell = cellOfOptional.getOrDefault(column, width);
        return cell < rows.cells() ? rows.cell(cell) : "";
    }

    private boolean takeDependencies(TraceDependencies dependencies) {
        long delay = optional(DELAY).isEmpty()
                ? 0
                : whole(DELAY, requireNonNull(cellOfOptional.get(DELAY)), 0, inCycles ? MAX_CYCLES : MAX_NANOSECONDS);
        Optional<String> wrong = dependencies.add(
                optional(ID), optional(AFTER), delay * sourceContext.clock().ticksPerUnit());
        wrong.ifPresent(message -> fault(message, "`after` lists the ids of earlier rows, with blanks between them"));
        return wrong.isEmpty() && delay != WholeNumbers.NONE;
    }

    private void readHeader(TableHeading.Header header) {
        List<String> names = header.names();
        int[] cells = new int[COLUMNS.size()];
        for (int column = 0; column < cells.length; column++) {
            int wanted = column;
            int[] found = IntStream.range(0, names.size())
                    .filter(cell -> names(names.get(cell), wanted))
                    .toArray();
            if (found.length != 1) {
                refuse(header, (found.length == 0 ? "no" : "more than one") + " column `" + COLUMNS.get(column) + "`");
                return;
            }
            cells[column] = found[0];
        }
        System.arraycopy(cells, 0, cellOfColumn, 0, cells.length);
        width = names.size();
        findDependencyColumns(header);
        List<String> unused = IntStream.range(0, width)
                .filter(cell -> !names.get(cell).isEmpty()
                        && !cellOfOptional.containsValue(cell)
                        && IntStream.of(cells).noneMatch(used -> used == cell))
                .mapToObj(cell -> "`" + names.get(cell) + "`")
                .toList();
        if (!unused.isEmpty()) {
            caveats.add((unused.size() == 1 ? "the column %s is left out" : "the columns %s are left out")
                    .formatted(NameList.of(unused)));
        }
    }

    /** A comment may be meant as a header, or only look like one. */
    private void refuse(TableHeading.Header header, String lack) {
        if (!header.isComment()) {
            throw bad(
                    header.line(),
                    "the header is " + String.join(",", header.names()) + ", with " + lack,
                    "name the columns " + String.join(",", COLUMNS) + ", in any order; " + units());
        }
        caveats.add(
                "the comment on line %d looks like a header, but has %s, so the columns are taken in the usual order"
                        .formatted(header.line(), lack));
    }

    private boolean hasShape(int leastWidth) {
        if (!rows.isWellQuoted()) {
            return fault("a quoted field is not closed properly", "write a quote within quotes twice");
        }
        return (rows.cells() >= leastWidth && rows.cells() <= width)
                || fault(
                        "expected %d fields, found %d".formatted(width, rows.cells()),
                        "a row is " + String.join(",", COLUMNS)
                                + ", unless a header names other columns; none of these may be empty, all rows have one separator, and a comment starts with #"
                                + (cellOfOptional.isEmpty() ? "" : "; the ids in `after` have blanks between them"));
    }

    private boolean take(Packets packets) {
        long time = whole(COLUMNS.get(TIME), cellOfColumn[TIME], 0, inCycles ? MAX_CYCLES : MAX_NANOSECONDS);
        int source = endpoint(SOURCE);
        int destination = endpoint(DESTINATION);
        long size = whole(COLUMNS.get(SIZE), cellOfColumn[SIZE], 1, sourceContext.largestPayload());
        if ((packets.dependencies != null && !takeDependencies(packets.dependencies))
                || time == WholeNumbers.NONE
                || source == Network.NONE
                || destination == Network.NONE
                || size == WholeNumbers.NONE) {
            return false;
        }
        int row = packets.count++;
        packets.times[row] = time * sourceContext.clock().ticksPerUnit();
        packets.sources[row] = source;
        packets.destinations[row] = destination;
        packets.sizes[row] = (int) size + sourceContext.overhead();
        return true;
    }

    private long whole(String column, int cell, long least, long most) {
        long number = rows.wholeNumber(cell);
        if (number >= least && number <= most) {
            return number;
        }
        String text = rows.cell(cell);
        fault(
                "the %s must be a whole number from %d to %d, but is `%s`".formatted(column, least, most, text),
                text.matches("[1-9]\\d{0,2}[.,]\\d{3}")
                        ? "write it without a thousands separator, and without three decimals, which look like one"
                        : units());
        return WholeNumbers.NONE;
    }

    private String units() {
        return inCycles
                ? "times are in cycles from 0, and sizes in flits"
                : "times are in nanoseconds from 0, and sizes in bytes up to the MTU";
    }

    private int endpoint(int column) {
        long number = rows.wholeNumber(cellOfColumn[column]);
        if (number >= 0 && number < endpoints.count()) {
            return (int) number;
        }
        String text = rows.cell(cellOfColumn[column]);
        int endpoint = endpointOfName.computeIfAbsent(text, endpoints::find);
        if (endpoint == Network.NONE) {
            fault(
                    "the %s `%s` is no %s".formatted(COLUMNS.get(column), text, endpoints.noun()),
                    "write a number from 0 to %d, or a name such as %s"
                            .formatted(endpoints.count() - 1, endpoints.name(0)));
        }
        return endpoint;
    }

    /** Keeps the first fault of the file, and returns false. */
    private boolean fault(String message, String hint) {
        if (firstFault.isEmpty()) {
            firstFault = message;
            firstHint = hint;
        }
        return false;
    }

    private RejectedException bad(int line, String message, String hint) {
        return site.reject(Rule.BAD_TRACE, "%s, line %d: %s".formatted(file.name(), line, message), hint);
    }
}
