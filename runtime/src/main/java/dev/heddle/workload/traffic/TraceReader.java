package dev.heddle.workload.traffic;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import dev.heddle.rule.ProblemSite;
import dev.heddle.rule.RejectedException;
import dev.heddle.rule.Rule;
import dev.heddle.topology.Network;
import dev.heddle.topology.NodeNames;
import dev.heddle.value.Clock;
import dev.heddle.value.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads a CSV trace. A header is optional, and may put the columns in any order. */
final class TraceReader {
    private static final List<String> COLUMNS = List.of("time", "source", "destination", "size");
    private static final long MAX_CYCLES = 1_000_000_000;
    private static final long MAX_NANOSECONDS = 1_000_000_000_000L;

    /** A line that starts with #, unless that is a spreadsheet's error in the first cell, such as #N/A. */
    private static final Pattern COMMENT = Pattern.compile("(?m)^[ \\t]*+#(?![A-Z/0]++[!?]?+,).*+");

    private static final int MAX_NUMBER_LENGTH = 40;

    private final Value.Attachment file;
    private final NodeNames hosts;
    private final SourceContext sourceContext;
    private final ProblemSite site;
    private List<String> order = List.of();
    private int line;

    record Row(long time, int source, int destination, int size) {}

    TraceReader(Value.Attachment file, NodeNames hosts, SourceContext sourceContext, ProblemSite site) {
        this.sourceContext = sourceContext;
        this.file = file;
        this.hosts = hosts;
        this.site = site;
    }

    /** At least one row, in the order of the file. */
    List<Row> read() {
        List<Row> rows = new ArrayList<>();
        try (JsonParser parser = new CsvFactory()
                .enable(CsvParser.Feature.TRIM_SPACES)
                .createParser(COMMENT.matcher(file.contents()).replaceAll(""))) {
            List<String> cells = new ArrayList<>();
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.VALUE_STRING) {
                    line = cells.isEmpty() ? parser.currentTokenLocation().getLineNr() : line;
                    cells.add(parser.getText().replace('\u00A0', ' ').strip());
                } else if (token == JsonToken.END_ARRAY) {
                    take(cells, rows);
                    cells.clear();
                }
            }
        } catch (IOException e) {
            throw bad("a quoted field is not closed properly", "");
        }
        if (rows.isEmpty()) {
            throw site.reject(Rule.BAD_TRACE, file.name() + " holds no packets", "");
        }
        return rows;
    }

    private void take(List<String> cells, List<Row> rows) {
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        if (cells.isEmpty()) {
            return;
        }
        if (cells.size() != COLUMNS.size()) {
            throw bad(
                    "expected 4 fields, found " + cells.size(),
                    "a row is " + String.join(",", COLUMNS) + ", separated by commas; a comment starts with #");
        }
        if (order.isEmpty() && readHeader(cells)) {
            return;
        }
        long time = whole(cells, "time", 0, sourceContext.clock() == Clock.CYCLES ? MAX_CYCLES : MAX_NANOSECONDS)
                * sourceContext.clock().ticksPerUnit();
        rows.add(new Row(
                time,
                host(cells, "source"),
                host(cells, "destination"),
                (int) whole(cells, "size", 1, sourceContext.largestPayload()) + sourceContext.overhead()));
    }

    private boolean readHeader(List<String> cells) {
        boolean header = cells.stream().noneMatch(cell -> cell.matches("[-+.]?\\d.*"));
        order = header
                ? cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList()
                : COLUMNS;
        if (!order.containsAll(COLUMNS)) {
            throw bad(
                    "the header is " + String.join(",", cells),
                    "name the columns " + String.join(",", COLUMNS) + ", in any order");
        }
        return header;
    }

    private long whole(List<String> cells, String column, long least, long most) {
        String text = cells.get(order.indexOf(column));
        // 1.000 could be one, or a thousand with a separator.
        if (text.length() <= MAX_NUMBER_LENGTH
                && text.matches("\\+?\\d+(\\.\\d*)?([eE][-+]?\\d{1,2})?")
                && !text.matches("\\d{1,3}\\.\\d{3}")) {
            BigDecimal number = new BigDecimal(text).stripTrailingZeros();
            if (number.scale() <= 0 && number.doubleValue() >= least && number.doubleValue() <= most) {
                return number.longValueExact();
            }
        }
        throw bad(
                "the %s must be a whole number from %d to %d, but is `%s`".formatted(column, least, most, text),
                sourceContext.clock() == Clock.CYCLES
                        ? "times are in cycles from 0, and sizes in flits"
                        : "times are in nanoseconds from 0, and sizes in bytes up to the MTU");
    }

    private int host(List<String> cells, String column) {
        String text = cells.get(order.indexOf(column));
        int host = hosts.find(text.replaceFirst("^(\\d+)\\.0$", "$1"));
        if (host == Network.NONE) {
            throw bad(
                    "the %s `%s` is no host".formatted(column, text),
                    "write a number from 0 to %d, or a name such as %s".formatted(hosts.count() - 1, hosts.name(0)));
        }
        return host;
    }

    private RejectedException bad(String message, String hint) {
        return site.reject(Rule.BAD_TRACE, "%s, line %d: %s".formatted(file.name(), Math.max(1, line), message), hint);
    }
}
