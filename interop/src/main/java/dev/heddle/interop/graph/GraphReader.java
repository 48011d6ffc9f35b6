package dev.heddle.interop.graph;

import dev.heddle.dsl.diagnostic.Diagnostics;
import dev.heddle.dsl.diagnostic.SourceLocation;
import dev.heddle.dsl.diagnostic.SourceText;
import dev.heddle.interop.common.LineErrors;
import dev.heddle.rule.NameList;
import dev.heddle.rule.Rule;
import dev.heddle.value.TextFiles;
import dev.heddle.value.WholeNumbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the lines of a graph: Graph Golf's general, grid and host-switch forms, or the DIMACS format. */
final class GraphReader {
    private static final Pattern DIMACS_HEADER = Pattern.compile("(?i)p (?:edges?|col) (\\d{1,9}) (\\d{1,9})");
    private static final Pattern GRID_EDGE = Pattern.compile("(\\d{1,6}), ?(\\d{1,6}) (\\d{1,6}), ?(\\d{1,6})");
    private static final Pattern SEPARATOR = Pattern.compile("[ ,;|\"]+");
    private static final Pattern MEANT_AS_DATA = Pattern.compile("(?i)[-+.(\"]?\\d|[ep] ");
    private static final int GRID_SIDE = 1_000_000;

    private final GraphImport.Format format;
    private final Diagnostics diagnostics;
    private final LineErrors errors;
    private final List<Edge> edges = new ArrayList<>();
    private final List<SourceLocation> titles = new ArrayList<>();
    private Optional<Header> header = Optional.empty();
    private boolean isGrid;

    /** With the file's numbers. A grid's points count by x and then y, and may have gaps. */
    record Edge(long one, long other, SourceLocation place) {}

    /** DIMACS's vertices and edges, or Graph Golf's hosts, switches and radix. */
    record Header(List<Integer> counts, SourceLocation place) {}

    record Listing(List<Edge> edges, Optional<Header> header, boolean isGrid) {}

    GraphReader(GraphImport.Format format, Diagnostics diagnostics, LineErrors errors) {
        this.format = format;
        this.diagnostics = diagnostics;
        this.errors = errors;
    }

    /** At least one edge. */
    Listing read(SourceText source) {
        source.lines().forEach(this::read);
        errors.rejectIfAny();
        if (edges.isEmpty()) {
            throw diagnostics.reject(
                    Rule.BAD_GRAPH,
                    header.map(Header::place).orElse(source.place(0, 0)),
                    header.isPresent() && format == GraphImport.Format.EDGES
                            ? "this line is no edge"
                            : "this file holds no edge",
                    format.hint());
        }
        if (!titles.isEmpty()) {
            diagnostics.report(
                    Rule.IMPORT_CAVEAT,
                    titles.get(0),
                    "the title on "
                            + NameList.lines(
                                    titles.stream().map(SourceLocation::line).toList()) + " is left out",
                    "a comment starts with " + (format == GraphImport.Format.DIMACS ? "`c`" : "`#`"));
        }
        return new Listing(edges, header, isGrid);
    }

    private void read(SourceLocation place) {
        String text = place.text();
        int comment = text.indexOf('#');
        // NetworkX ends a line with its edge's attributes.
        String words = TextFiles.words((comment < 0 ? text : text.substring(0, comment)).replace("{}", ""));
        List<String> cells =
                SEPARATOR.splitAsStream(words).filter(cell -> !cell.isEmpty()).toList();
        if (cells.isEmpty()
                || (format == GraphImport.Format.DIMACS
                        ? readDimacs(words, cells, place)
                        : readGraphGolf(words, cells, place))) {
            return;
        }
        if (edges.isEmpty() && header.isEmpty() && !MEANT_AS_DATA.matcher(words).lookingAt()) {
            titles.add(place);
        } else {
            errors.add(
                    Rule.BAD_GRAPH,
                    place,
                    "this line is no edge",
                    isGrid ? "in a grid, a line is two points, as in `0,0 0,1`" : format.hint());
        }
    }

    private boolean readDimacs(String words, List<String> cells, SourceLocation place) {
        Matcher counts = DIMACS_HEADER.matcher(words);
        if (header.isEmpty() && counts.matches()) {
            header = Optional.of(
                    new Header(List.of(Integer.parseInt(counts.group(1)), Integer.parseInt(counts.group(2))), place));
            return true;
        }
        if (cells.get(0).equalsIgnoreCase("e") && header.isEmpty()) {
            errors.rejectIfAny();
            throw diagnostics.reject(
                    Rule.BAD_GRAPH, place, "an edge comes before the line `p edge VERTICES EDGES`", "");
        }
        return cells.get(0).equalsIgnoreCase("c")
                || (cells.get(0).equalsIgnoreCase("e") && readEdge(cells.subList(1, cells.size()), place));
    }

    /** The first line tells the form. */
    private boolean readGraphGolf(String words, List<String> cells, SourceLocation place) {
        boolean isFirst = edges.isEmpty() && header.isEmpty();
        Matcher points = GRID_EDGE.matcher(words);
        if ((isFirst || isGrid) && points.matches()) {
            isGrid = true;
            edges.add(new Edge(point(points, 1), point(points, 3), place));
            return true;
        }
        if (isFirst && cells.size() == 3 && cells.stream().allMatch(cell -> cell.matches("[1-9]\\d{0,8}"))) {
            header = Optional.of(new Header(cells.stream().map(Integer::valueOf).toList(), place));
            return true;
        }
        return !isGrid && readEdge(cells, place);
    }

    private static long point(Matcher points, int group) {
        return Long.parseLong(points.group(group)) * GRID_SIDE + Long.parseLong(points.group(group + 1));
    }

    private boolean readEdge(List<String> cells, SourceLocation place) {
        long[] ends = cells.stream().mapToLong(WholeNumbers::parse).toArray();
        if (ends.length != 2 || ends[0] == WholeNumbers.NONE || ends[1] == WholeNumbers.NONE) {
            return false;
        }
        edges.add(new Edge(ends[0], ends[1], place));
        return true;
    }
}
